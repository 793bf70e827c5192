// A PTX kernel and the functions that it calls, decoded for the interpreter.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/cuda_stand_in/ptx/memory.h"

namespace mulbench::ptx {

struct Thread;
struct Instruction;
using Operation = void (*)(Thread&, const Instruction&);

enum class Flow : uint8_t { Next, Branch, Call, Return, Exit, Barrier, Shuffle, Ballot };

// Registers that every kernel has. Each of the last four is an x, a y and a z.
enum FixedRegister : uint32_t {
  Always,  // the guard of an instruction that has none
  Sink,
  ThreadIndex,
  BlockSize = ThreadIndex + 3,
  BlockIndex = BlockSize + 3,
  GridSize = BlockIndex + 3,
  FixedRegisterCount = GridSize + 3,
};

struct Instruction {
  Operation operation = nullptr;
  // Registers, results first. A constant has a register too. For a load or store, the address is first.
  std::array<uint32_t, 5> operands{};
  uint32_t guard = Always;
  int32_t offset = 0;  // added to an address, the index of the instruction to go to, or a shuffle's predicate
  uint32_t position = 0;  // in the text
  Flow flow = Flow::Next;
  bool runs_when = true;  // the guard's value
  Space space = Space::Generic;
  uint8_t elements = 1;
  bool short_address = false;  // held in a 32-bit register
};

struct Variable {
  uint32_t address = 0;
  uint32_t size = 0;
};

// Recursion is refused, so each function's registers, parameters and locals can have one fixed place.
struct Kernel {
  std::string text;
  std::vector<Instruction> code;
  std::vector<uint64_t> registers;  // as a thread starts: constants, and noise
  Segment local;                    // holds the parameters too
  Segment shared;
  Segment constant;
  std::vector<Variable> parameters;
  std::vector<std::string> entries;  // of the module; the address of one is its place here
  uint32_t shared_bytes = 0;
  uint32_t max_block_size = 1024;
};

// Where an `.extern .shared` array lies: beyond the most that a kernel can declare.
inline constexpr uint32_t kDynamicSharedAddress = 0x10000;

// Empty if the module has no such entry. Throws Fault for anything that the interpreter does not know.
std::optional<Kernel> decode_kernel(std::string_view module, std::string_view name);

}  // namespace mulbench::ptx
