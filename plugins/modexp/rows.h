// Loops over the n digits of an integer. A row is an integer times one digit: n multiplications.
// The busy loops are kept out of line, so that methods differ by their work and not by the compiler's luck.
#pragma once

#include "plugins/modexp/hook.h"

namespace mulbench {
namespace modexp {

template <typename Digit>
void clear(Digit* x, size_t n) {
  for (size_t j = 0; j < n; ++j) {
    x[j] = 0;
  }
}

template <typename Digit>
void set_to_one(Digit* x, size_t n) {
  clear(x, n);
  x[0] = 1;
}

template <typename Digit>
void copy(Digit* x, const Digit* a, size_t n) {
  for (size_t j = 0; j < n; ++j) {
    x[j] = a[j];
  }
}

template <typename Digit>
bool is_below(const Digit* x, const Digit* a, size_t n) {
  while (n-- > 0) {
    if (x[n] != a[n]) {
      return x[n] < a[n];
    }
  }
  return false;
}

// X += A. Returns the carry.
template <typename Digit>
[[gnu::noinline]] Digit add(Digit* x, const Digit* a, size_t n) {
  Digit carry = 0;
  for (const Digit* end = a + n; a != end; ++a, ++x) {
    const Wide<Digit> sum = Wide<Digit>{*x} + *a + carry;
    *x = static_cast<Digit>(sum);
    carry = high_of<Digit>(sum);
  }
  return carry;
}

// X += one digit. Nothing may carry out of X.
template <typename Digit>
void add_digit(Digit* x, size_t n, Digit carry) {
  for (size_t j = 0; j < n; ++j) {
    x[j] += carry;
    carry = x[j] < carry;
  }
}

// X -= A. Returns the borrow.
template <typename Digit>
[[gnu::noinline]] Digit subtract(Digit* x, const Digit* a, size_t n) {
  Digit borrow = 0;
  for (const Digit* end = a + n; a != end; ++a, ++x) {
    const Wide<Digit> difference = Wide<Digit>{*x} - *a - borrow;
    *x = static_cast<Digit>(difference);
    borrow = high_of<Digit>(difference) & 1U;
  }
  return borrow;
}

// X += A m. Returns the digit that carries out.
template <typename Digit, typename Hook>
[[gnu::noinline]] Digit add_row(Digit* x, const Digit* a, size_t n, Digit m, Hook hook) {
  Digit carry = 0;
  for (size_t j = 0; j < n; ++j) {
    x[j] = multiply_add(a[j], m, x[j], carry, hook);
  }
  return carry;
}

// X = b X + A m. Returns the two digits above the n of X.
template <typename Digit, typename Hook>
[[gnu::noinline]] Wide<Digit> shift_and_add_row(Digit* x, const Digit* a, size_t n, Digit m, Hook hook) {
  Digit carry = 0;
  Digit below = 0;
  for (size_t j = 0; j < n; ++j) {
    const Digit sum = multiply_add(a[j], m, below, carry, hook);
    below = x[j];
    x[j] = sum;
  }
  return Wide<Digit>{below} + carry;
}

// X = (X + A m) / b, on n-1 digits. Returns the digit that carries out, which belongs in X_{n-1}.
template <typename Digit, typename Hook>
[[gnu::noinline]] Digit add_row_and_shift(Digit* x, const Digit* a, size_t n, Digit m, Hook hook) {
  Digit carry = 0;
  multiply_add(a[0], m, x[0], carry, hook);
  for (size_t j = 1; j < n; ++j) {
    x[j - 1] = multiply_add(a[j], m, x[j], carry, hook);
  }
  return carry;
}

// X -= A m. Returns the digit that is borrowed.
template <typename Digit, typename Hook>
[[gnu::noinline]] Digit subtract_row(Digit* x, const Digit* a, size_t n, Digit m, Hook hook) {
  Digit borrow = 0;
  for (size_t j = 0; j < n; ++j) {
    // On the complement of X a subtraction is a sum, which needs no second borrow.
    x[j] = static_cast<Digit>(~multiply_add(a[j], m, static_cast<Digit>(~x[j]), borrow, hook));
  }
  return borrow;
}

// Whether the `digits` of X are below k N, for a small k. Only the checks of bounds use it.
template <typename Digit>
bool is_below_times(const Digit* x, size_t digits, const Digit* modulus, size_t n, Digit k) {
  Digit borrow = 0;
  for (size_t j = 0; j < digits; ++j) {
    multiply_add(j < n ? modulus[j] : Digit{0}, k, static_cast<Digit>(~x[j]), borrow, NoHook());
  }
  return borrow != 0;
}

// Subtracts N from the n+1 digits of X until X < N.
template <typename Digit, typename Hook>
void subtract_until_below(Digit* x, const Digit* modulus, size_t n, Hook hook) {
  for (uint8_t done = 0; x[n] != 0 || !is_below(x, modulus, n); ++done) {
    if (done == 1) {
      hook.took(Branch::SecondSubtraction);
    }
    x[n] -= subtract(x, modulus, n);
  }
}

}  // namespace modexp
}  // namespace mulbench
