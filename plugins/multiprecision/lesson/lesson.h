// The Squaring lesson. It runs a strategy's kernel on the simulator, and reads all that it shows from that
// run.
#pragma once

#include "plugins/multiprecision/study.h"

namespace mulbench::multiprecision {

// The chapter that takes a step for each byte product, where the others take one for each instruction.
inline constexpr const char* kAdditionsChapter = "additions";

lesson::Trace trace_kernel(const lesson::Request& request);
lesson::Trace trace_leak(const lesson::Request& request);
// These work on decimal digits, and not on the simulator.
lesson::Trace trace_square_by_hand(const lesson::Request& request);
lesson::Trace trace_strategy(const lesson::Request& request);

}  // namespace mulbench::multiprecision
