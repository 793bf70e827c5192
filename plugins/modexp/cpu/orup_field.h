// Arithmetic modulo a multiple of N on 52-bit digits, for the powers that use orup_product.h.
#pragma once

#include "plugins/modexp/cpu/digit_kernels.h"
#include "plugins/modexp/cpu/tuned.h"

namespace mulbench::modexp {

inline constexpr size_t kDigit = 52;

// From digits of one width to another. What the input lacks is zero.
template <size_t kToBits, size_t kFromBits>
void repack(uint64_t* to, size_t to_digits, const uint64_t* from, size_t from_digits) {
  Wide<uint64_t> pending = 0;
  size_t bits = 0;
  for (size_t j = 0, taken = 0; j < to_digits; ++j, bits -= kToBits, pending >>= kToBits) {
    for (; bits < kToBits; bits += kFromBits) {
      pending |= Wide<uint64_t>{taken < from_digits ? from[taken++] : 0} << bits;
    }
    to[j] = static_cast<uint64_t>(pending) & ~uint64_t{0} >> (64 - kToBits);
  }
}

// X = A m, on n+1 digits
inline void set_to_row(uint64_t* x, const uint64_t* a, size_t n, uint64_t m) {
  clear(x, n);
  x[n] = add_row(x, a, n, m, NoHook{});
}

struct OrupField {
  // For a modulus of at most this many bits.
  OrupField(const std::array<DigitKernels::OrupProduct, 11>& kernels, size_t modulus_bits)
      : modulus{(modulus_bits + 2 * kDigit + 2 + kDigit - 1) / kDigit, nullptr},
        kernel(kernels.at(size() / kLanes - 1)) {}

  [[nodiscard]] size_t size() const { return (modulus.digits + kLanes - 1) / kLanes * kLanes; }
  void multiply(uint64_t* out, const uint64_t* a, const uint64_t* b) const { kernel(out, a, b, modulus); }
  void square(uint64_t* out, const uint64_t* a) const { kernel(out, a, a, modulus); }

  // In constant time. `rows` takes three integers, and `wide` is scratch of n+2 words.
  void set_modulus(const uint64_t* words, size_t n, uint64_t* rows, uint64_t* wide) {
    const Wide<uint64_t> k = minus_inverse_of(words) % (Wide<uint64_t>{1} << 2 * kDigit);
    set_to_row(wide, words, n, static_cast<uint64_t>(k));
    wide[n + 1] = add_row(wide + 1, words, n, high_of<uint64_t>(k), NoHook{});
    add_digit(wide, n + 2, uint64_t{1});
    repack<kDigit, 64>(rows, size(), wide, n + 2);
    for (uint64_t* row = rows + size(); row < rows + 3 * size(); row += size()) {
      copy(row, row - size() + 1, size() - 1);
      row[size() - 1] = 0;
    }
    modulus.rows = rows;
  }

  OrupModulus modulus;
  DigitKernels::OrupProduct kernel;
};

}  // namespace mulbench::modexp
