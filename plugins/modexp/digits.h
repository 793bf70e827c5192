// Digits of 8, 16, 32 or 64 bits, and the two operations on them that are counted.
//
// This header and the methods built on it are freestanding C++14, which is avr-g++'s limit. They write
// b = 2^w for the base, n for the digits of the modulus N, and X_i for digit i of X, lowest first.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "engine/support/bounds.h"

namespace mulbench {
namespace modexp {

template <typename Digit>
struct Doubled;
template <>
struct Doubled<uint8_t> {
  using Type = uint16_t;
};
template <>
struct Doubled<uint16_t> {
  using Type = uint32_t;
};
template <>
struct Doubled<uint32_t> {
  using Type = uint64_t;
};
#ifdef __SIZEOF_INT128__
template <>
struct Doubled<uint64_t> {
  __extension__ using Type = unsigned __int128;
};
#endif

// Two digits: room for a product and two more digits, as (b-1)^2 + 2(b-1) = b^2 - 1.
template <typename Digit>
using Wide = typename Doubled<Digit>::Type;

template <typename Digit>
constexpr unsigned kWidth = 8 * sizeof(Digit);

template <typename Digit>
constexpr Digit kLargest = static_cast<Digit>(~Digit{0});

template <typename Digit>
Digit high_of(Wide<Digit> value) {
  return static_cast<Digit>(value >> kWidth<Digit>);
}

template <typename Digit>
Wide<Digit> two_digits(Digit high, Digit low) {
  return static_cast<Wide<Digit>>(Wide<Digit>{high} << kWidth<Digit> | low);
}

template <typename Digit, typename Hook>
Wide<Digit> product(Digit a, Digit b, Hook hook) {
  hook.multiplied();
#ifdef __AVR__
  // Left to itself, avr-gcc widens the digits to 16 bits, and multiplies up to three times.
  static_assert(sizeof(Digit) == 1, "an AVR has 8-bit digits");
  uint16_t both;
  asm("mul %[a], %[b]\n"
      "movw %[both], r0\n"
      "clr __zero_reg__"
      : [both] "=r"(both)
      : [a] "r"(a), [b] "r"(b));
  return both;
#else
  return static_cast<Wide<Digit>>(Wide<Digit>{a} * b);
#endif
}

// a b + x + carry. Returns its low digit, and leaves the high one in `carry`.
template <typename Digit, typename Hook>
[[gnu::always_inline]] inline Digit multiply_add(Digit a, Digit b, Digit x, Digit& carry, Hook hook) {
#ifdef __AVR__
  hook.multiplied();
  asm("mul %[a], %[b]\n"
      "add r0, %[carry]\n"
      "ldi %[carry], 0\n"
      "adc r1, %[carry]\n"
      "add %[x], r0\n"
      "adc %[carry], r1\n"
      "clr __zero_reg__"
      : [x] "+&r"(x), [carry] "+&d"(carry)
      : [a] "r"(a), [b] "r"(b));
  return x;
#else
  // The carry comes last, as it is all that waits for the digit before. The compiler would choose its own
  // order, and a different one in each loop, if the empty asm did not hide the sum from it.
  Wide<Digit> sum = product(a, b, hook) + x;
  asm("" : "+r"(sum));
  sum += carry;
  carry = high_of<Digit>(sum);
  return static_cast<Digit>(sum);
#endif
}

// The quotient must fit one digit.
template <typename Digit, typename Hook>
Digit quotient(Wide<Digit> dividend, Digit divisor, Hook hook) {
  hook.divided();
  return static_cast<Digit>(dividend / divisor);
}

// 1/odd mod b. An odd number is its own inverse mod 8, and each of Newton's steps doubles the bits.
template <typename Digit, typename Hook>
Digit inverse_of(Digit odd, Hook hook) {
  Digit inverse = odd;
  for (unsigned bits = 3; bits < kWidth<Digit>; bits *= 2) {
    inverse = static_cast<Digit>(product(inverse, static_cast<Digit>(2 - product(odd, inverse, hook)), hook));
  }
  return inverse;
}

// The digits above n that a sum of n rows needs. The paper's two suffice while n < b.
template <typename Digit>
size_t digits_above_sum(size_t n) {
  return n <= kLargest<Digit> ? 2 : 3;
}

}  // namespace modexp
}  // namespace mulbench
