// The two ways in which a run is shown: a step for each product, or a step for each row of digits.
#pragma once

#include "engine/lesson/recorder.h"
#include "plugins/modexp/lesson/watched_run.h"

namespace mulbench::modexp {

// Where the key steps lie.
enum class CloseUp : uint8_t { FirstProduct, LastBit };

lesson::Recorder record_bits(const WatchedRun& run);
lesson::Recorder record_windows(const WindowRun& run);
lesson::Recorder record_digits(const WatchedRun& run, CloseUp close_up);

uint64_t exponent_of(const Operands& operands);
// The top bit is cell 0.
lesson::View exponent_view(uint64_t exponent, lesson::Area area);

}  // namespace mulbench::modexp
