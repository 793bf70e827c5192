// What every study reports of a run on an AVR.
#pragma once

#include "engine/avr/chip.h"
#include "engine/avr/image.h"
#include "engine/description.h"
#include "engine/sample.h"

namespace mulbench::avr {

// An XMEGA's cycles are modelled from its manual.
Origin cycles_origin(const Chip& chip);

// `cycles`, `flash` and `stack`.
std::vector<Reading> readings_of(const Chip& chip, int64_t cycles, size_t flash_bytes, int stack_bytes);
// Adds `time` and `throughput`, at the chip's highest clock.
void add_time(std::vector<Reading>& readings, const Chip& chip, int64_t cycles);

// From address 0, with erased bytes in the gaps.
Bytes flash_of(const Image& image);

// The simulator, the oracle, the code's hash, and the compiler if there was one.
Facts facts_of(std::span<const uint8_t> code, const std::string& oracle, const std::string& compiler = {});
Requirement simulator_requirement();

}  // namespace mulbench::avr
