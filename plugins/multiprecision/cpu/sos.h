// Separated operand scanning: the whole product, and then a row of the modulus for each of its low words.
#pragma once

#include "plugins/multiprecision/cpu/montgomery.h"

namespace mulbench::multiprecision {

// t has 2n + 1 words.
template <typename Words>
void sos(const Words& words, Word* r, const Word* a, const Word* b, const Modulus& modulus, Word* t) {
  const size_t n = modulus.n;
  std::fill_n(t, n, 0);
  for (size_t i = 0; i < n; ++i) {
    t[i + n] = add_row(words, t + i, b, n, a[i]);
  }
  // The paper lets each row's carry ripple. Here it waits for the next row, which takes constant time.
  Wide top = 0;
  for (size_t i = 0; i < n; ++i) {
    const Word m = low_of(words.product(t[i], modulus.minus_inverse));
    top = Wide{add_row(words, t + i, modulus.words, n, m)} + t[i + n] + high_of(top);
    t[i + n] = low_of(top);
  }
  t[2 * n] = high_of(top);
  subtract_once(r, t + n, modulus);
}

}  // namespace mulbench::multiprecision
