// Finely integrated product scanning: column by column, with the products of a b and of m times the modulus
// side by side.
#pragma once

#include "plugins/multiprecision/cpu/montgomery.h"

namespace mulbench::multiprecision {

// m has n + 1 words. The result takes the place of those that are no longer needed.
template <typename Words>
void fips(const Words& words, Word* r, const Word* a, const Word* b, const Modulus& modulus, Word* m) {
  const size_t n = modulus.n;
  Column column;
  const auto add_products = [&](size_t k, size_t from, size_t to) {
    for (size_t j = from; j < to; ++j) {
      column.add(words.product(a[j], b[k - j]));
      column.add(words.product(m[j], modulus.words[k - j]));
    }
  };
  for (size_t k = 0; k < n; ++k) {
    add_products(k, 0, k);
    column.add(words.product(a[k], b[0]));
    m[k] = low_of(words.product(low_of(column.sum), modulus.minus_inverse));
    column.add(words.product(m[k], modulus.words[0]));
    column.next();
  }
  for (size_t k = n; k <= 2 * n; ++k) {
    add_products(k, k - n + 1, n);
    m[k - n] = column.next();
  }
  subtract_once(r, m, modulus);
}

}  // namespace mulbench::multiprecision
