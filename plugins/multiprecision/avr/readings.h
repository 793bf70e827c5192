// What every strategy reports, the study's and the user's alike.
#pragma once

#include "engine/avr/chip.h"
#include "engine/avr/profiler.h"
#include "engine/sample.h"

namespace mulbench::multiprecision {

std::vector<Reading> readings_of(const avr::Profile& profile, const avr::Chip& chip, size_t flash_bytes,
                                 bool input_dependent);

}  // namespace mulbench::multiprecision
