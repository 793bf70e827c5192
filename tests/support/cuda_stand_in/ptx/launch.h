// Runs a kernel: one block after another, and in a block one thread at a time, from barrier to barrier. A
// shuffle or a ballot is a barrier too, so the whole block must make it.
#pragma once

#include "tests/support/cuda_stand_in/ptx/kernel.h"

namespace mulbench::ptx {

// Of two threads that race, each goes first in one of the orders.
enum class ThreadOrder { Forward, Reverse };

// Grids and blocks have one dimension.
struct Launch {
  uint32_t blocks = 1;
  uint32_t block_size = 1;
  uint32_t dynamic_shared_bytes = 0;
  void* const* arguments = nullptr;  // the address of each, as the driver takes them
  ThreadOrder order = ThreadOrder::Forward;
  uint64_t instruction_limit = 100'000'000;  // for one thread
};

// Returns the number of instructions that all threads executed, without those whose guard was false.
// Throws Fault.
uint64_t run(const Kernel& kernel, const Launch& launch, GlobalMemory& memory);

}  // namespace mulbench::ptx
