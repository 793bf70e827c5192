// Eight elements at once, each as five limbs of 51 bits, on 52-bit multipliers. It runs in constant time.
//
// A tight value has limbs below 2^52, and only such a one can be multiplied. A product is left wide, with
// limbs below 2^61, through the addition or subtraction that follows. One round of carries, all side by side,
// then makes it tight.
#pragma once

#include <functional>

#include "engine/cpu/digit_lanes.h"
#include "engine/support/bounds.h"
#include "plugins/x25519/cpu/words.h"

namespace mulbench::x25519 {

using cpu::Words8;

template <class Digits>
struct LaneField {
  struct Value {
    Words8 limb[5];
  };
  // Word i of each lane's 256-bit integer.
  struct Integers {
    Words8 word[4];
  };

  static constexpr unsigned kBits = 51;
  static constexpr uint64_t kMask = (uint64_t{1} << kBits) - 1;
  static constexpr uint64_t kWideLimit = uint64_t{1} << 61;

  [[gnu::always_inline]] static Words8 add_low(Words8 sum, Words8 x, Words8 y) {
    return Digits::template add_half<false>(sum, x, y);
  }
  [[gnu::always_inline]] static Words8 add_high(Words8 sum, Words8 x, Words8 y) {
    return Digits::template add_half<true>(sum, x, y);
  }

  // A limb of 2^11 p, which is above any wide limb.
  static constexpr uint64_t bias(int limb) { return (limb == 0 ? kMask - 18 : kMask) << 11U; }

  // Any 256-bit integers. The top limb takes 52 bits.
  [[gnu::always_inline]] static void load(Value& out, const Integers& in) {
    const Words8* word = in.word;
    out = {{word[0] & kMask, (word[0] >> 51U | word[1] << 13U) & kMask,
            (word[1] >> 38U | word[2] << 26U) & kMask, (word[2] >> 25U | word[3] << 39U) & kMask,
            word[3] >> 12U}};
  }

  // Below 2^256, though perhaps not below p.
  [[gnu::always_inline]] static void store(Integers& out, Value in) {
    tighten(in);
    Words8* limb = in.limb;
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      limb[i + 1] += limb[i] >> kBits;
      limb[i] &= kMask;
    }
    out = {{limb[0] | limb[1] << 51U, limb[1] >> 13U | limb[2] << 38U, limb[2] >> 26U | limb[3] << 25U,
            limb[3] >> 39U | limb[4] << 12U}};
  }

  [[gnu::always_inline]] static void set_one(Value& out) { out = {{Words8{} + 1}}; }

  // Takes any limbs, and leaves them below 2^51 + 2^18.
  [[gnu::always_inline]] static void tighten(Value& value) {
    const Value in = value;
    value.limb[0] = add_low(in.limb[0] & kMask, in.limb[4] >> kBits, Words8{} + 19);
#pragma GCC unroll 4
    for (int i = 1; i < 5; ++i) {
      value.limb[i] = (in.limb[i] & kMask) + (in.limb[i - 1] >> kBits);
    }
  }

  [[gnu::always_inline]] static void subtract(Value& out, const Value& a, const Value& b) {
#pragma GCC unroll 5
    for (int i = 0; i < 5; ++i) {
      out.limb[i] = a.limb[i] + bias(i) - b.limb[i];
    }
    tighten(out);
  }

  [[gnu::always_inline]] static void add_and_subtract(Value& sum, Value& difference, const Value& a,
                                                      const Value& b) {
#pragma GCC unroll 5
    for (int i = 0; i < 5; ++i) {
      sum.limb[i] = a.limb[i] + b.limb[i];
    }
    tighten(sum);
    subtract(difference, a, b);
  }

  // 2^255 is 19, so the upper five columns fold onto the lower.
  [[gnu::always_inline]] static void fold(Value& out, const Words8 (&columns)[10]) {
#pragma GCC unroll 5
    for (int i = 0; i < 5; ++i) {
      out.limb[i] = columns[i] + Digits::multiply_words(columns[i + 5], Words8{} + 19);
      MULBENCH_BOUND(Digits::lanes_above(out.limb[i], kWideLimit) == 0);
    }
  }

  [[gnu::always_inline]] static void double_all(Words8 (&columns)[10]) {
#pragma GCC unroll 10
    for (Words8& column : columns) {
      column += column;
    }
  }

  // Adds the high or the low half of each product a_i b_j that `wanted(i, j)` takes.
  template <bool kHigh>
  [[gnu::always_inline]] static void add_halves(Words8 (&columns)[10], const Value& a, const Value& b,
                                                auto wanted) {
#pragma GCC unroll 5
    for (int i = 4; i >= 0; --i) {
      MULBENCH_BOUND(Digits::lanes_above(a.limb[i] | b.limb[i], cpu::kDigitMask) == 0);
#pragma GCC unroll 5
      for (int j = 4; j >= 0; --j) {
        Words8& column = columns[i + j + int{kHigh}];
        column = wanted(i, j) ? Digits::template add_half<kHigh>(column, a.limb[i], b.limb[j]) : column;
      }
    }
  }

  // A high half weighs 2^52, which is twice the next limb's weight.
  [[gnu::always_inline]] static void multiply(Value& out, const Value& a, const Value& b) {
    Words8 columns[10]{};
    add_halves<true>(columns, a, b, [](int, int) { return true; });
    double_all(columns);
    add_halves<false>(columns, a, b, [](int, int) { return true; });
    fold(out, columns);
  }

  // The same with more additions and shorter chains, for where nothing else can fill the wait.
  [[gnu::always_inline]] static void multiply_soonest(Value& out, const Value& a, const Value& b) {
    Words8 high[10]{};
    Words8 low[10]{};
    add_halves<true>(high, a, b, [](int i, int j) { return i + j >= 4; });
    add_halves<false>(low, a, b, [](int i, int j) { return i + j >= 5; });
    add_halves<true>(high, a, b, [](int i, int j) { return i + j < 4; });
    add_halves<false>(low, a, b, [](int i, int j) { return i + j < 5; });
    double_all(high);
#pragma GCC unroll 5
    for (int i = 0; i < 5; ++i) {
      const Words8 upper = Digits::settled(high[i + 5]) + low[i + 5];
      out.limb[i] =
          Digits::settled(Digits::settled(high[i] + upper) + Digits::settled(upper + upper + (upper << 4U))) +
          low[i];
    }
  }

  // A cross product counts twice, so its high half counts four times.
  [[gnu::always_inline]] static void square(Value& out, const Value& a) {
    Words8 columns[10]{};
    add_halves<true>(columns, a, a, std::greater{});
    double_all(columns);
    add_halves<false>(columns, a, a, std::greater{});
    add_halves<true>(columns, a, a, std::equal_to{});
    double_all(columns);
    add_halves<false>(columns, a, a, std::equal_to{});
    fold(out, columns);
  }

  // Any a times each lane's factor, which is below 2^20, plus a b whose limbs are below 2^63. The result is
  // tight. What a limb has above 52 bits joins the high half of its product.
  [[gnu::always_inline]] static void multiply_small_add(Value& out, const Value& a, Words8 factors,
                                                        const Value& b) {
    const Value in = a;
#pragma GCC unroll 5
    for (int i = 0; i < 5; ++i) {
      const Words8 below = in.limb[(i + 4) % 5];
      const Words8 high = add_high(Words8{}, below, factors);
      const Words8 top = add_low(Words8{}, below >> cpu::kDigitBits, factors * (i == 0 ? 38 : 2));
      const Words8 low = add_low(Words8{}, in.limb[i], factors);
      out.limb[i] = (i == 0 ? add_low(low, high, Words8{} + 38) : Digits::settled(low + high) + high) +
                    Digits::settled(top + b.limb[i]);
    }
    tighten(out);
  }
  [[gnu::always_inline]] static void multiply_small_add(Value& out, const Value& a, uint32_t factor,
                                                        const Value& b) {
    const Value in = a;
#pragma GCC unroll 5
    for (int i = 0; i < 5; ++i) {
      const Words8 high = add_high(Words8{}, in.limb[(i + 4) % 5], Words8{} + factor);
      const Words8 low = add_low(b.limb[i], in.limb[i], Words8{} + factor);
      out.limb[i] = i == 0 ? add_low(low, high, Words8{} + 38) : low + high + high;
    }
    tighten(out);
  }

  [[gnu::always_inline]] static void select(Value& out, const Integers& choices, int bit,
                                            const Value& if_zero, const Value& if_one) {
    const Words8 one = Words8{} + 1;
    const Words8 chosen = choices.word[bit / 64] >> (bit % 64) & one;
#pragma GCC unroll 5
    for (int i = 0; i < 5; ++i) {
      out.limb[i] = Digits::take_if_equal(if_zero.limb[i], if_one.limb[i], chosen, one);
    }
  }
};

}  // namespace mulbench::x25519
