// The three code paths of `tuned`. Each needs an odd modulus, and makes all of its constants in the call.
#pragma once

#include "plugins/modexp/power.h"

#if defined(__x86_64__) && defined(__ELF__)
#define MULBENCH_X86_KERNELS
#endif

namespace mulbench::modexp {

void portable_power(const Power<uint64_t>& power);
#ifdef MULBENCH_X86_KERNELS
void mulx_power(const Power<uint64_t>& power);
// The scratch must start on a 64-byte boundary.
void ifma_power(const Power<uint64_t>& power);
#endif

// Enough for any of them: the table and eight more integers, each as long as 52-bit digits make it.
inline size_t tuned_scratch_bound(size_t digits) {
  return 40 * (digits * 64 / 52 + 10);
}

}  // namespace mulbench::modexp
