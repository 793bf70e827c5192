// The two ways in which a run is shown: a step for each product, or a step for each row of digits.
#pragma once

#include "engine/lesson/recorder.h"
#include "engine/lesson/request.h"
#include "plugins/modexp/lesson/watched_run.h"

namespace mulbench::modexp {

// Where the key steps lie.
enum class CloseUp : uint8_t { FirstProduct, LastBit };

lesson::Trace trace_by_hand(const lesson::Request& request);

// `answer` is the result as the user reads it.
lesson::Recorder record_bits(const WatchedRun& run, const std::string& answer);
lesson::Recorder record_windows(const WindowRun& run, const std::string& answer);
lesson::Recorder record_digits(const WatchedRun& run, CloseUp close_up, const std::string& answer);

// For a method that works modulo a multiple of N.
std::string last_remainder_caption(const WatchedRun& run);

uint64_t exponent_of(const Operands& operands);
// The top bit is cell 0.
lesson::View exponent_view(uint64_t exponent, lesson::Area area);

}  // namespace mulbench::modexp
