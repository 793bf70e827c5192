// `tuned` on 64-bit digits. A product is made whole and then reduced, so that a square needs only half of its
// rows. Values stay below R = b^n, and not always below N, which saves the comparison.
#include <array>

#include "plugins/modexp/cpu/sliding_window.h"
#include "plugins/modexp/cpu/tuned.h"
#include "plugins/modexp/long_division.h"

namespace mulbench::modexp {

namespace {

using Sum = Wide<uint64_t>;

void reduce(uint64_t* out, const cpu::MontgomeryContext& context) {
  const size_t n = context.digits;
  uint64_t* const t = context.product;
  for (size_t i = 0; i < n; ++i) {  // each row's carry waits in the digit that the row has cleared
    t[i] = add_row(t + i, context.modulus, n, t[i] * context.minus_inverse[0], NoHook{});
  }
  subtract_row(t + n, context.modulus, n, add(t + n, t, n), NoHook{});
  copy(out, t + n, n);
}

uint64_t portable_multiply(uint64_t* out, const uint64_t* a, const cpu::MontgomeryContext* context,
                           const uint64_t* b) {
  const size_t n = context->digits;
  uint64_t* const t = context->product;
  clear(t, n);
  for (size_t i = 0; i < n; ++i) {
    t[n + i] = add_row(t + i, a, n, b[i], NoHook{});
  }
  reduce(out, *context);
  return 0;
}

uint64_t portable_square(uint64_t* out, const uint64_t* a, const cpu::MontgomeryContext* context) {
  const size_t n = context->digits;
  uint64_t* const t = context->product;
  clear(t, n);
  for (size_t i = 0; i < n; ++i) {
    t[n + i] = add_row(t + 2 * i + 1, a + i + 1, n - i - 1, a[i], NoHook{});
  }
  Sum sum = 0;
  for (size_t i = 0; i < n; ++i) {  // double it, and add the diagonal
    const Sum diagonal = Sum{a[i]} * a[i];
    sum += 2 * Sum{t[2 * i]} + static_cast<uint64_t>(diagonal);
    t[2 * i] = static_cast<uint64_t>(sum);
    sum = (sum >> 64U) + 2 * Sum{t[2 * i + 1]} + (diagonal >> 64U);
    t[2 * i + 1] = static_cast<uint64_t>(sum);
    sum >>= 64U;
  }
  reduce(out, *context);
  return 0;
}

void scalar_power(const Power<uint64_t>& power, const cpu::MontgomeryKernels& kernels, size_t padded) {
  const size_t n = power.digits;
  if (power.exponent_bits == 0) {
    set_to_one(power.result, n);
    return;
  }
  uint64_t* const modulus = power.scratch;
  uint64_t* const x = modulus + padded;
  uint64_t* const product = x + padded;
  uint64_t* const table = product + 2 * padded;
  clear(modulus, 2 * padded);
  copy(modulus, power.modulus, n);
  const Sum inverse = minus_inverse_of(modulus);
  const ScalarField field{
      kernels, {modulus, 0, product, {static_cast<uint64_t>(inverse), high_of<uint64_t>(inverse)}, padded}};

  const LongDivision<uint64_t, NoHook> division(modulus, n, {});
  copy(product, power.base, n);
  for (size_t i = 0; i < padded; ++i) {
    division.bring_down(product, 0);
  }
  copy(x, product, n);

  raise(field, x, table, power.exponent, power.exponent_bits);

  set_to_one(table, padded);
  field.multiply(x, x, table);  // at most N
  if (!is_below(x, modulus, n)) {
    clear(x, n);
  }
  copy(power.result, x, n);
}

}  // namespace

cpu::MontgomeryKernels portable_montgomery() {
  return {portable_multiply, portable_square};
}

void portable_power(const Power<uint64_t>& power) {
  scalar_power(power, portable_montgomery(), power.digits);
}

#ifdef MULBENCH_X86_KERNELS
void mulx_power(const Power<uint64_t>& power) {
  const auto [kernels, padded] = cpu::mulx_kernels_for(power.digits);
  scalar_power(power, kernels, padded);
}
#endif

}  // namespace mulbench::modexp
