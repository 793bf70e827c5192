// Row by row, with the sum in memory: n^2 word products. A square needs n (n + 1) / 2.
#pragma once

#include "plugins/multiprecision/cpu/words.h"

namespace mulbench::multiprecision {

template <typename Words>
void schoolbook(const Words& words, Word* r, const Word* a, const Word* b, size_t n) {
  std::fill_n(r, n, 0);
  if (a != b) {
    for (size_t i = 0; i < n; ++i) {
      r[n + i] = add_row(words, r + i, a, n, b[i]);
    }
    return;
  }
  // Each product of two different words is made once, and their sum is doubled.
  for (size_t i = 0; i < n; ++i) {
    r[n + i] = add_row(words, r + 2 * i + 1, a + i + 1, n - i - 1, a[i]);
  }
  Wide sum = 0;
  for (size_t i = 0; i < n; ++i) {
    const Wide diagonal = words.product(a[i], a[i]);
    sum += 2 * Wide{r[2 * i]} + low_of(diagonal);
    r[2 * i] = low_of(sum);
    sum = high_of(sum) + 2 * Wide{r[2 * i + 1]} + high_of(diagonal);
    r[2 * i + 1] = low_of(sum);
    sum = high_of(sum);
  }
}

}  // namespace mulbench::multiprecision
