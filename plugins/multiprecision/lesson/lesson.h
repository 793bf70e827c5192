// The Squaring lesson. It runs a strategy's kernel on the simulator, and reads all that it shows from that
// run.
#pragma once

#include "plugins/multiprecision/study.h"

namespace mulbench::multiprecision {

// The chapter that takes a step for each byte product, where the others take one for each instruction.
inline constexpr const char* kAdditionsChapter = "additions";

}  // namespace mulbench::multiprecision
