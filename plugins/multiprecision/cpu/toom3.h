// One level of Toom and Cook's method with three parts. An operand is a polynomial a0 + a1 X + a2 X^2. The
// product has five coefficients c0 to c4, which follow from its values at 0, 1, -1, 2 and infinity: five
// products of a third of the size. All levels together take some n^1.46 word products.
#pragma once

#include <utility>

#include "plugins/multiprecision/cpu/words.h"

namespace mulbench::multiprecision {

namespace toom {

// x is a multiple of 3, so each word of the quotient is a word of x times 1/3 modulo 2^64.
inline void divide_by_three(Word* x, size_t n) {
  constexpr Word kThird = 0xaaaa'aaaa'aaaa'aaab;
  Word borrow = 0;
  for (size_t i = 0; i < n; ++i) {
    const Word underflowed = x[i] < borrow ? 1 : 0;
    x[i] = (x[i] - borrow) * kThird;
    borrow = underflowed + high_of(Wide{x[i]} * 3);
  }
}

inline void halve(Word* x, size_t n) {
  for (size_t i = 0; i + 1 < n; ++i) {
    x[i] = x[i] >> 1U | x[i + 1] << (kWordBits - 1);
  }
  x[n - 1] >>= 1U;
}

// Writes a(1), |a(-1)| and a(2), of k + 1 words each. a2 has `top` words. Returns whether a(-1) < 0.
template <typename Words>
bool evaluate(const Words& words, Word* values, const Word* a, size_t k, size_t top) {
  Word* const at_one = values;
  Word* const at_minus_one = at_one + k + 1;
  Word* const at_two = at_minus_one + k + 1;
  std::copy_n(a, k, at_one);
  at_one[k] = add_into(words, at_one, k, a + 2 * k, top);
  const bool negative = difference(words, at_minus_one, at_one, k + 1, a + k, k);
  add_into(words, at_one, k + 1, a + k, k);
  std::copy_n(at_one, k + 1, at_two);  // a(2) = 2 (a(1) + a2) - a0
  add_into(words, at_two, k + 1, a + 2 * k, top);
  words.add(at_two, at_two, at_two, k + 1);
  subtract_from(words, at_two, k + 1, a, k);
  return negative;
}

}  // namespace toom

// n >= 3. `multiply(r, a, b, n, scratch)` makes the smaller products, one of which is empty if n is 4.
template <typename Words, typename Multiply>
void toom3(const Words& words, Word* r, const Word* a, const Word* b, size_t n, Word* scratch,
           const Multiply& multiply) {
  const size_t k = (n + 2) / 3;
  const size_t top = n - 2 * k;
  const size_t m = 2 * (k + 1);
  Word* const v1 = scratch;
  Word* const vm1 = v1 + m;
  Word* const v2 = vm1 + m;
  Word* const of_a = v2 + m;
  Word* const of_b = a == b ? of_a : of_a + 3 * (k + 1);
  scratch += 12 * (k + 1);
  const bool a_negative = toom::evaluate(words, of_a, a, k, top);
  const bool negative = a != b && a_negative != toom::evaluate(words, of_b, b, k, top);
  multiply(v1, of_a, of_b, k + 1, scratch);
  multiply(vm1, of_a + k + 1, of_b + k + 1, k + 1, scratch);
  multiply(v2, of_a + m, of_b + m, k + 1, scratch);
  Word* const c0 = r;
  Word* const c4 = r + 4 * k;
  multiply(c0, a, b, k, scratch);
  multiply(c4, a + 2 * k, b + 2 * k, top, scratch);

  // No step makes a negative number.
  const auto less_vm1 = [&](Word* to, const Word* x) {
    return negative ? words.add(to, x, vm1, m) : words.subtract(to, x, vm1, m);
  };
  less_vm1(v2, v2);
  toom::divide_by_three(v2, m);  // c1 + c2 + 3 c3 + 5 c4
  less_vm1(vm1, v1);
  toom::halve(vm1, m);                     // c1 + c3
  subtract_from(words, v1, m, c0, 2 * k);  // c1 + c2 + c3 + c4
  words.subtract(v2, v2, v1, m);
  toom::halve(v2, m);  // c3 + 2 c4
  words.subtract(v1, v1, vm1, m);
  subtract_from(words, v1, m, c4, 2 * top);  // c2
  subtract_from(words, v2, m, c4, 2 * top);
  subtract_from(words, v2, m, c4, 2 * top);  // c3
  words.subtract(vm1, vm1, v2, m);           // c1

  std::fill_n(r + 2 * k, 2 * k, 0);
  for (const auto& [at, coefficient] : {std::pair{k, vm1}, {2 * k, v1}, {3 * k, v2}}) {
    add_into(words, r + at, 2 * n - at, coefficient, std::min(m, 2 * n - at));
  }
}

}  // namespace mulbench::multiprecision
