// A Montgomery product of one integer whose 52-bit digits lie across the lanes. The multiplier adds the low
// or the high halves into 64-bit lanes, and the spare bits let carries wait until the end.
//
// A product is a chain of Montgomery steps, so it is as fast as one step's latency. We work modulo M = k N
// with M = -1 (mod 2^104), which is Orup's way to simplify the quotient. The multiplier that clears the
// lowest digit is then that digit itself, which never leaves the vector unit, and its row is not needed until
// the step after the next. With R > 4B for some B >= M, operands below 2B give a product below 2B, and
// nothing is subtracted.
#pragma once

#include <type_traits>

#include "engine/cpu/digit_lanes.h"
#include "engine/support/bounds.h"
#include "plugins/modexp/cpu/digit_kernels.h"

namespace mulbench::modexp {

template <class Digits, size_t kVectors>
struct OrupProduct {
  using Words8 = cpu::Words8;
  using Sum = Words8[kVectors + 1];

  [[gnu::always_inline]] static Words8 low(Words8 sum, Words8 x, Words8 y) {
    return Digits::template add_half<false>(sum, x, y);
  }
  [[gnu::always_inline]] static Words8 high(Words8 sum, Words8 x, Words8 y) {
    return Digits::template add_half<true>(sum, x, y);
  }

  // Moves each carry up one lane. Returns all the new digits, or-ed together.
  [[gnu::always_inline]] static Words8 carry_once(Sum& sum) {
    Words8 from_below{};
    Words8 all{};
#pragma GCC unroll 11
    for (size_t v = 0; v < kVectors; ++v) {
      const Words8 carries = sum[v] >> cpu::kDigitBits;
      sum[v] = (sum[v] & cpu::kDigitMask) + Digits::template lanes_from<7>(from_below, carries);
      from_below = carries;
      all |= sum[v];
    }
    return all;
  }

  // After one round a digit makes a carry of at most one, or passes one on if it is all ones. With a bit for
  // each digit, one addition of integers then ripples them all.
  [[gnu::always_inline]] static void ripple(Sum& sum) {
    using Bits = std::conditional_t<kVectors <= 8, uint64_t, cpu::PortableDigits::Product>;
    Bits makes = 0;
    Bits reaches = 0;  // makes one, or would pass one on
#pragma GCC unroll 11
    for (size_t v = 0; v < kVectors; ++v) {
      makes |= Bits{Digits::lanes_above(sum[v], cpu::kDigitMask)} << 8 * v;
      reaches |= Bits{Digits::lanes_above(sum[v], cpu::kDigitMask - 1)} << 8 * v;
    }
    const Bits gets = (makes + reaches) ^ makes ^ reaches;
#pragma GCC unroll 11
    for (size_t v = 0; v < kVectors; ++v) {
      sum[v] = Digits::increment(sum[v], static_cast<uint8_t>(gets >> 8 * v)) & cpu::kDigitMask;
    }
  }

  // A lane takes four halves a step for at most 81 steps, and so stays below 2^61.
  template <bool kConstantTime>
  static void multiply(uint64_t* out, const uint64_t* a, const uint64_t* b, const OrupModulus& field) {
    const auto* const factor = reinterpret_cast<const Words8*>(a);
    const auto* const modulus = reinterpret_cast<const Words8*>(field.rows);
    const Words8* const one_down = modulus + kVectors;
    const Words8* const two_down = one_down + kVectors;
    const Words8 zero{};
    Sum sum;
    Words8 digit = zero + b[0];
#pragma GCC unroll 11
    for (size_t v = 0; v < kVectors; ++v) {
      sum[v] = low(zero, factor[v], digit);
    }
    sum[kVectors] = zero;

    // Drop the lowest digit, and add the high halves of a b_i, the low halves of a b_(i+1), and the row of
    // the digit q that the step before dropped.
    Words8 q = zero;
    for (size_t i = 1; i <= field.digits; ++i) {
      const Words8 next = i < field.digits ? zero + b[i] : zero;
      const Words8 dropped = Digits::pick_lanes(sum[0], zero);
      const Words8 carry = Digits::lowest_carry(sum[0]);
#pragma GCC unroll 11
      for (size_t v = 0; v < kVectors; ++v) {
        const Words8 rows = low(low(high(zero, factor[v], digit), factor[v], next), two_down[v], q);
        // The next q waits for the first vector, so its halves are multiplied side by side.
        const Words8 shifted = Digits::template lanes_from<1>(sum[v], sum[v + 1]);
        sum[v] = v == 0
                     ? Digits::settled(Digits::settled(rows + high(zero, one_down[v], q)) + carry) + shifted
                     : high(rows, one_down[v], q) + shifted;
      }
      digit = next;
      q = dropped;
    }
#pragma GCC unroll 11
    for (size_t v = 0; v < kVectors; ++v) {
      sum[v] = low(sum[v], one_down[v], q) + high(zero, modulus[v], q);
      MULBENCH_BOUND(Digits::lanes_above(sum[v], uint64_t{1} << 61) == 0);
    }

    if constexpr (kConstantTime) {
      carry_once(sum);
      ripple(sum);
    } else {  // a second round is rare, unless the digits are all ones
      while (Digits::has_any(carry_once(sum), ~cpu::kDigitMask)) {
      }
    }
#pragma GCC unroll 11
    for (size_t v = 0; v < kVectors; ++v) {
      reinterpret_cast<Words8*>(out)[v] = sum[v];
    }
  }
};

}  // namespace mulbench::modexp
