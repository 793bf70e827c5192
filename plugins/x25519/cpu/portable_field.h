// Arithmetic modulo p on four 64-bit words, in plain C++ and constant time. mulx_field.h is its twin.
//
// Reduction is lazy. A *tight* value is below 2^255 + 2^210; a *loose* one is any 256-bit integer.
//   multiply, square, multiply_small_add:  loose -> tight
//   add_and_subtract, subtract:            tight -> loose
// A result may overwrite an operand, except in add_and_subtract.
#pragma once

#include "engine/support/bounds.h"
#include "plugins/x25519/cpu/words.h"

namespace mulbench::x25519 {

struct PortableField {
  using Value = Words;
  using Integers = Words;

  static bool is_tight(const Value& a) { return a[3] < (uint64_t{1} << 63) + (uint64_t{1} << (210 - 192)); }

  static void load(Value& out, const Integers& integer) { out = integer; }
  static Integers store(const Value& a) { return canonical(a); }
  static void set_one(Value& out) { out = {1}; }

  static void select(Value& out, const Integers& choices, int bit, const Value& if_0, const Value& if_1) {
    out = select_words(opaque(-bit_of(choices, bit)), if_0, if_1);
  }

  // 2^256 is 38 modulo p. Tight operands are small enough that the correction cannot wrap around again.
  static void add_and_subtract(Value& sum, Value& difference, const Value& a, const Value& b) {
    sum = a;
    const uint64_t carry = add_words(sum, b);
    add_words(sum, {opaque(-carry) & 38});
    subtract(difference, a, b);
  }

  static void subtract(Value& out, const Value& a, const Value& b) {
    MULBENCH_BOUND(is_tight(a) && is_tight(b));
    Words difference = a;
    const uint64_t borrow = subtract_words(difference, b);
    subtract_words(difference, {opaque(-borrow) & 38});
    out = difference;
  }

  // a * factor + b, for a factor below 2^17.
  static void multiply_small_add(Value& out, const Value& a, uint32_t factor, const Value& b) {
    MULBENCH_BOUND(factor < 1U << 17U);
    // The top words go first, so that what they put above bit 255 can start the only carry chain.
    const Wide top = Wide{a[3]} * factor + b[3];
    uint64_t carry = 19 * static_cast<uint64_t>(top >> 63);
    for (int i = 0; i < 3; ++i) {
      const Wide sum = Wide{a[i]} * factor + b[i] + carry;
      out[i] = static_cast<uint64_t>(sum);
      carry = static_cast<uint64_t>(sum >> 64);
    }
    out[3] = (static_cast<uint64_t>(top) & kLow63Bits) + carry;
    MULBENCH_BOUND(is_tight(out));
  }

  static void multiply(Value& out, const Value& a, const Value& b) {
    std::array<uint64_t, 8> t{};
    for (int i = 0; i < 4; ++i) {
      uint64_t carry = 0;
      for (int j = 0; j < 4; ++j) {
        const Wide sum = Wide{a[i]} * b[j] + t[i + j] + carry;
        t[i + j] = static_cast<uint64_t>(sum);
        carry = static_cast<uint64_t>(sum >> 64);
      }
      t[i + 4] = carry;
    }
    multiply_small_add(out, {t[4], t[5], t[6], t[7]}, 38, {t[0], t[1], t[2], t[3]});
  }

  static void square(Value& out, const Value& a) { multiply(out, a, a); }
};

}  // namespace mulbench::x25519
