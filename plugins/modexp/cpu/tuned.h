// The three code paths of `tuned`. Each needs an odd modulus, and makes all of its constants in the call.
#pragma once

#include "engine/cpu/mulx_montgomery.h"
#include "plugins/modexp/cpu/digit_kernels.h"
#include "plugins/modexp/power.h"

namespace mulbench::modexp {

void portable_power(const Power<uint64_t>& power);
#ifdef MULBENCH_X86_KERNELS
void mulx_power(const Power<uint64_t>& power);
#endif
// The scratch must start on a 64-byte boundary.
void digit_power(const Power<uint64_t>& power, const DigitKernels& kernels);

// The twins of the mulx kernels, for any number of digits.
cpu::MontgomeryKernels portable_montgomery();

struct ScalarField {
  cpu::MontgomeryKernels kernels;
  cpu::MontgomeryContext context;

  [[nodiscard]] size_t size() const { return context.digits; }
  void multiply(uint64_t* out, const uint64_t* a, const uint64_t* b) const {
    kernels.multiply(out, a, &context, b);
  }
  void square(uint64_t* out, const uint64_t* a) const { kernels.square(out, a, &context); }
};

// -1/N mod 2^128, by one more of Newton's steps.
inline Wide<uint64_t> minus_inverse_of(const uint64_t* modulus) {
  const Wide<uint64_t> inverse = inverse_of(modulus[0], NoHook{});
  return inverse * (two_digits(modulus[1], modulus[0]) * inverse - 2);
}

// Enough for any of them: the table and eight more integers, each as long as 52-bit digits make it.
inline size_t tuned_scratch_bound(size_t digits) {
  return 40 * (digits * 64 / 52 + 12);
}

}  // namespace mulbench::modexp
