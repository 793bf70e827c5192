// Montgomery products on 64-bit digits, for the studies that compile mulx_montgomery.S.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/cpu/code_path.h"

namespace mulbench::cpu {

// The assembly knows this layout.
struct MontgomeryContext {
  const uint64_t* modulus;
  // With 0, a kernel subtracts the modulus only if the sum carried past n digits, so values stay below 2^(64
  // n).
  uint64_t always_subtracts;
  uint64_t* product;  // 2n digits
  std::array<uint64_t, 2> minus_inverse;
  size_t digits;  // n, a multiple of the kernels' block
};

// Both run in constant time. They return all ones if the subtraction left a negative number, and otherwise 0.
struct MontgomeryKernels {
  uint64_t (*multiply)(uint64_t* out, const uint64_t* a, const MontgomeryContext* context, const uint64_t* b);
  uint64_t (*square)(uint64_t* out, const uint64_t* a, const MontgomeryContext* context);
};

#ifdef MULBENCH_X86_KERNELS
// For blocks of 2 to 8 digits.
extern "C" const MontgomeryKernels mulbench_mulx_kernels[7];

struct MulxChoice {
  const MontgomeryKernels& kernels;
  size_t padded_digits;
};

// Padding costs its square, and a row of a narrow block wastes about two products on its loads and stores.
inline MulxChoice mulx_kernels_for(size_t digits) {
  const auto padded = [&](size_t block) { return (digits + block - 1) / block * block; };
  const auto cost = [&](size_t block) { return padded(block) * padded(block) * (block + 2) / block; };
  const size_t block = std::ranges::min(std::to_array<size_t>({8, 7, 6, 5, 4, 3, 2}), {}, cost);
  return {mulbench_mulx_kernels[block - 2], padded(block)};
}
#endif

}  // namespace mulbench::cpu
