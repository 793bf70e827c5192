// The instructions by which the threads of a warp exchange registers.
#pragma once

#include <span>

#include "tests/support/cuda_stand_in/ptx/thread.h"

namespace mulbench::ptx {

// Carries out a shuffle or a ballot, at which all of `waiting` stand. Throws Fault if a lane of its mask is
// missing.
void exchange_in_warps(const Instruction& instruction, std::span<Thread> waiting);

}  // namespace mulbench::ptx
