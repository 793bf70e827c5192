// A kernel's run on the simulator, with the registers around every instruction.
#pragma once

#include <array>

#include "engine/avr/profiler.h"
#include "engine/user_code.h"
#include "plugins/multiprecision/avr/strategies.h"
#include "plugins/multiprecision/inputs.h"

namespace mulbench::multiprecision {

using Registers = std::array<uint8_t, 32>;

struct Executed {
  int line = 0;  // of the listing
  avr::Instruction instruction;
  Registers before{};
  Registers after{};
  int address = 0;  // in RAM, of a load, a store, a push or a pop
  int body_cycles = 0;
  avr::Profile so_far;

  [[nodiscard]] avr::Kind kind() const { return avr::form_of(instruction.op).kind; }
};

struct WatchedRun {
  Operands operands;  // b is empty for a square
  Bytes result;
  std::vector<Executed> executed;
  std::vector<avr::Instruction> listing;  // those that ran, in the order of their addresses

  // Where the caller put the result, a and b, by the calling convention.
  [[nodiscard]] int argument(int index) const;
};

// With `code`, that is the kernel. Throws plugin::WrongResult unless the oracle accepts the result.
WatchedRun watch_run(const Point& point, const avr::Chip& chip, const Operands& operands,
                     const std::optional<UserCode>& code = std::nullopt);

}  // namespace mulbench::multiprecision
