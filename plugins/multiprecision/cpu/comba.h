// Column by column, after Comba, "Exponentiation cryptosystems on the IBM PC". It has the schoolbook's word
// products, and stores each word of the result once.
#pragma once

#include "plugins/multiprecision/cpu/words.h"

namespace mulbench::multiprecision {

template <typename Words>
void comba(const Words& words, Word* r, const Word* a, const Word* b, size_t n) {
  Column column;
  for (size_t k = 0; k < 2 * n; ++k) {
    size_t i = k < n ? 0 : k - n + 1;
    if (a != b) {
      for (; i <= k && i < n; ++i) {
        column.add(words.product(a[i], b[k - i]));
      }
    } else {
      Column half;
      for (; 2 * i < k; ++i) {
        half.add(words.product(a[i], a[k - i]));
      }
      column.add(half.sum);
      column.add(half.sum);
      column.top += 2 * half.top;
      column.add(k % 2 == 0 ? words.product(a[k / 2], a[k / 2]) : 0);
    }
    r[k] = column.next();
  }
}

}  // namespace mulbench::multiprecision
