// `tuned` on 52-bit digits.
#include "plugins/modexp/cpu/orup_field.h"
#include "plugins/modexp/cpu/sliding_window.h"
#include "plugins/modexp/long_division.h"

namespace mulbench::modexp {

void digit_power(const Power<uint64_t>& power, const DigitKernels& kernels) {
  const size_t n = power.digits;
  if (power.exponent_bits == 0) {
    set_to_one(power.result, n);
    return;
  }
  OrupField field(kernels.product, 64 * n - std::countl_zero(power.modulus[n - 1]));
  const size_t digits = field.modulus.digits;
  const size_t size = field.size();
  uint64_t* const x = power.scratch + 3 * size;
  uint64_t* const table = x + size;
  uint64_t* const wide = table;  // n+3 digits of 64 bits, before and after the table's time
  field.set_modulus(power.modulus, n, power.scratch, wide);

  // A R mod N, with R = 2^(52 digits)
  const LongDivision<uint64_t, NoHook> division(power.modulus, n, {});
  set_to_row(wide, power.base, n, uint64_t{1} << kDigit * digits % 64);
  division.bring_down(wide + 1, wide[0]);
  for (size_t i = 0; i < kDigit * digits / 64; ++i) {
    division.bring_down(wide + 1, 0);
  }
  repack<kDigit, 64>(x, size, wide + 1, n);

  raise(field, x, table, power.exponent, power.exponent_bits);

  set_to_one(table, size);
  field.multiply(x, x, table);  // at most M
  repack<64, kDigit>(wide, n + 2, x, size);
  division.bring_down(wide + 2, wide[1]);
  division.bring_down(wide + 2, wide[0]);
  copy(power.result, wide + 2, n);
}

}  // namespace mulbench::modexp
