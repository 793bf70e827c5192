// Coarsely integrated operand scanning: a row of the product and a row of the modulus, in turns.
#pragma once

#include "plugins/multiprecision/cpu/montgomery.h"

namespace mulbench::multiprecision {

// t has n + 1 words.
template <typename Words>
void cios(const Words& words, Word* r, const Word* a, const Word* b, const Modulus& modulus, Word* t) {
  const size_t n = modulus.n;
  std::fill_n(t, n + 1, 0);
  for (size_t i = 0; i < n; ++i) {
    const Wide top = Wide{add_row(words, t, b, n, a[i])} + t[n];
    // The second row clears the lowest word, and moves the others down by one.
    const Word m = low_of(words.product(t[0], modulus.minus_inverse));
    Wide sum = words.product(m, modulus.words[0]) + t[0];
    for (size_t j = 1; j < n; ++j) {
      sum = words.product(m, modulus.words[j]) + t[j] + high_of(sum);
      t[j - 1] = low_of(sum);
    }
    sum = top + high_of(sum);
    t[n - 1] = low_of(sum);
    t[n] = high_of(sum);
  }
  subtract_once(r, t, modulus);
}

}  // namespace mulbench::multiprecision
