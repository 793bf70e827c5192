// The Squaring lesson. It runs a strategy's kernel on the simulator, and reads all that it shows from that
// run.
#pragma once

#include "engine/lesson/protocol.h"

namespace mulbench::multiprecision {

// The chapter that takes a step for each byte product, where the others take one for each instruction.
inline constexpr const char* kAdditionsChapter = "additions";

lesson::Outline lesson_outline();
lesson::Trace trace_lesson(const lesson::Request& request);

}  // namespace mulbench::multiprecision
