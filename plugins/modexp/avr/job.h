// One exponentiation on the simulated ATmega128.
#pragma once

#include "engine/avr/firmware/multiplier.h"
#include "plugins/modexp/settings.h"

namespace mulbench::modexp {

inline constexpr const char* kAvrEntry = "mulbench_modexp";

// A program, with the operands laid out as it wants them. It defines
//
//   void mulbench_modexp(const Power<uint8_t>* power);
//
// and may write to the result, the base, its scratch, its own variables and the stack.
struct AvrJob {
  avr::Image image;
  Operands operands;
  size_t scratch_bytes = 0;
  // One of the two: a paper's method as it was compiled, or `tuned` with its kernels.
  std::span<const uint8_t> elf = {};
  std::shared_ptr<const avr::LinkedFirmware> firmware = nullptr;
};

// Both throw std::invalid_argument for a problem that the strategy cannot take.
AvrJob method_job(const Settings& settings, const Problem& problem);
AvrJob tuned_job(const Settings& settings, const Problem& problem);

struct AvrOutcome {
  Bytes answer;
  avr::Profile profile;
  size_t scratch_bytes = 0;  // up to the last that was written
};

// Throws plugin::Skip if the job does not fit the chip's RAM.
void require_room(const AvrJob& job);

// RAM starts as noise from the seed. Throws as require_room() does, and avr::Fault if the program writes
// where it may not. A tracker among the options follows the exponent.
AvrOutcome run_job(const AvrJob& job, uint64_t seed, avr::CallOptions options = {});

}  // namespace mulbench::modexp
