// Edge-heavy problems for the tests.
#pragma once

#include <algorithm>
#include <random>

#include "plugins/modexp/settings.h"

namespace mulbench::modexp {

// Most digits are 0, 1, b/2 - 1, b/2, b - 2 or b - 1.
inline Bytes edge_digits(size_t digits, size_t digit_bits, std::mt19937_64& random) {
  const uint64_t half = uint64_t{1} << (digit_bits - 1);
  const uint64_t ones = ~uint64_t{0};
  Bytes integer;
  for (size_t index = 0; index < digits; ++index) {
    const std::vector<uint64_t> choices{0, 0, 1, half - 1, half, ones - 1, ones, ones, ones, random()};
    const uint64_t digit = choices[random() % choices.size()];
    for (size_t shift = 0; shift < digit_bits; shift += 8) {
      integer.push_back(static_cast<uint8_t>(digit >> shift));
    }
  }
  return integer;
}

// Any modulus of the form with at most that many digits. A diminished one has delta more.
inline Bytes edge_modulus(const Layout& layout, size_t digits, std::mt19937_64& random) {
  Bytes modulus = edge_digits(digits, layout.digit_bits, random);
  if (layout.form == Form::Odd || bit_length(modulus) == 0) {
    modulus.front() |= 1U;
  }
  if (layout.form == Form::Diminished) {
    modulus.insert(modulus.end(), layout.delta * layout.digit_bits / 8, 0xff);
  }
  return modulus;
}

// A third of the bases are just below the modulus; the others may be above it.
inline Problem edge_problem(const Layout& layout, size_t digits, const Bytes& exponent,
                            std::mt19937_64& random) {
  const Bytes modulus = edge_modulus(layout, digits, random);
  Bytes base = edge_digits(8 * modulus.size() / layout.digit_bits, layout.digit_bits, random);
  if (random() % 3 == 0) {
    base = modulus;
    base.front() -= std::min<uint8_t>(base.front(), 1 + random() % 3);
  }
  return {base, exponent, modulus};
}

}  // namespace mulbench::modexp
