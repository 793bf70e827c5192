// Arithmetic modulo a prime, for the tables of the transforms. None of it is timed.
#pragma once

#include <vector>

#include "plugins/multiprecision/cpu/words.h"

namespace mulbench::multiprecision {

inline Word product_mod(Word x, Word y, Word prime) {
  return low_of(Wide{x} * y % prime);
}

inline Word power_mod(Word base, Word exponent, Word prime) {
  Word power = 1;
  for (; exponent != 0; exponent /= 2, base = product_mod(base, base, prime)) {
    power = exponent % 2 == 1 ? product_mod(power, base, prime) : power;
  }
  return power;
}

inline Word inverse_mod(Word x, Word prime) {
  return power_mod(x, prime - 2, prime);
}

// A transform reduces a polynomial modulo X^N - 1 to its factors, level by level. Block j of any level is a
// remainder modulo X^2h - w^2, where w = twiddles[j]. It splits into blocks 2j and 2j + 1 of the next level,
// modulo X^h - w and X^h + w. `count` is N/2, and N is a power of two that divides prime - 1.
inline std::vector<Word> twiddles(Word prime, size_t count) {
  Word non_square = 2;
  while (power_mod(non_square, prime / 2, prime) == 1) {
    ++non_square;
  }
  std::vector<Word> table(count, 1);
  for (size_t known = 1; known < count; known *= 2) {
    const Word root = power_mod(non_square, (prime - 1) / (4 * known), prime);
    for (size_t j = 0; j < known; ++j) {
      table[known + j] = product_mod(table[j], root, prime);
    }
  }
  return table;
}

}  // namespace mulbench::multiprecision
