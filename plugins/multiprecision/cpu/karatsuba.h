// One level of Karatsuba's method. With a = a0 + a1 X and b = b0 + b1 X,
//
//   a b = a0 b0 + (a0 b0 + a1 b1 - (a0 - a1)(b0 - b1)) X + a1 b1 X^2,
//
// which is three products of half the size. All levels together take some n^1.58 word products.
#pragma once

#include "plugins/multiprecision/cpu/words.h"

namespace mulbench::multiprecision {

// n >= 2. `multiply(r, a, b, n, scratch)` makes the smaller products.
template <typename Words, typename Multiply>
void karatsuba(const Words& words, Word* r, const Word* a, const Word* b, size_t n, Word* scratch,
               const Multiply& multiply) {
  const size_t high = n / 2;
  const size_t low = n - high;
  Word* const middle = scratch;
  scratch += 2 * low;

  // The differences wait in the result. A square has one, and its square is never negative.
  const bool a_negative = difference(words, r, a, low, a + low, high);
  const bool negative = a != b && a_negative != difference(words, r + low, b, low, b + low, high);
  multiply(middle, r, a == b ? r : r + low, low, scratch);
  multiply(r, a, b, low, scratch);
  multiply(r + 2 * low, a + low, b + low, high, scratch);

  // `top` may wrap below zero, until a1 b1 has been added.
  Word top =
      negative ? words.add(middle, r, middle, 2 * low) : 0 - words.subtract(middle, r, middle, 2 * low);
  top += add_into(words, middle, 2 * low, r + 2 * low, 2 * high);
  top += words.add(r + low, r + low, middle, 2 * low);
  add_word(r + 3 * low, 2 * n - 3 * low, top);
}

}  // namespace mulbench::multiprecision
