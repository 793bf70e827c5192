// The code behind `tuned` and `tuned-batch`, for each instruction set.
#pragma once

#include "engine/cpu/code_path.h"
#include "plugins/x25519/implementation.h"

namespace mulbench::x25519 {

// Runs any number of operations on the calling thread, from bytes to bytes.
using Kernel = void (*)(std::span<const Input> inputs, std::span<Element> results);

// How many of `tuned-batch`'s scalar products, which run four or eight at a time, wait for one inversion.
inline constexpr size_t kSharedInversion = 16;

struct Kernels {
  const char* code_path;
  Kernel scalar_multiply;
  Kernel field_multiply;
  size_t lanes = 1;
};

Kernels portable_kernels();
Kernels portable_batch_kernels();

#ifdef __x86_64__
// These run only on a processor that has the feature.
Kernels mulx_kernels();
Kernels avx2_batch_kernels();
#endif
#ifdef MULBENCH_X86_KERNELS
Kernels ifma_kernels();
Kernels ifma_batch_kernels();
#endif

}  // namespace mulbench::x25519
