// The Montgomery ladder in constant time, over PortableField, MulxField, Avx2Field or LaneField.
//
// It computes what RFC 7748's ladder does, with two savings:
// - Nothing is swapped. The sum of the two points is the same in either order, so only the point to be
//   doubled is chosen: two selections instead of two swaps.
// - Clamping fixes four bits. The top one and the low three each need a doubling only, leaving 251 steps.
//
// Every addition and subtraction takes products (tight) and feeds a product (loose), as the fields require.
// The functions are always inlined, so that they are compiled for their caller's instruction set.
#pragma once

#include "plugins/x25519/cpu/words.h"

namespace mulbench::x25519 {

inline constexpr uint32_t kA24Plus1 = 121666;  // (486662 + 2) / 4

// The point whose u is x / z.
template <class Field>
struct Projective {
  typename Field::Value x;
  typename Field::Value z;
};

// The same as integers below 2^256, for several ladders.
template <size_t kCount>
struct Points {
  std::array<Words, kCount> x;
  std::array<Words, kCount> z;
};

// Bit i says whether step i doubles the last sum, and not the last double: whether the scalar's bit changed.
inline Words ladder_choices(const Words& clamped) {
  Words choices;
  for (int i = 0; i < 4; ++i) {
    choices[i] = clamped[i] ^ (clamped[i] >> 1 | (i < 3 ? clamped[i + 1] << 63 : 0));
  }
  return choices;
}

// For a product that feeds another, in a field that leaves its products uncarried.
template <class Field>
[[gnu::always_inline]] inline void tighten(typename Field::Value& product) {
  if constexpr (requires { Field::tighten(product); }) {
    Field::tighten(product);
  }
}

template <class Field>
[[gnu::always_inline]] inline void double_in_place(Projective<Field>& point) {
  typename Field::Value a, b, e, f;
  Field::add_and_subtract(a, b, point.x, point.z);
  Field::square(a, a);
  Field::square(b, b);
  Field::subtract(e, a, b);
  Field::multiply_small_add(f, e, kA24Plus1, b);
  tighten<Field>(a);
  tighten<Field>(b);
  Field::multiply(point.x, a, b);
  Field::multiply(point.z, e, f);
}

// The names are the RFC's. Neighbouring lines are independent where they can be, so that one's carries
// overlap the next one's products.
template <class Field>
[[gnu::always_inline]] inline void ladder_step(Projective<Field>& doubled, Projective<Field>& sum,
                                               const typename Field::Value& u,
                                               const typename Field::Integers& choices, int bit) {
  typename Field::Value a, b, c, d, da, cb, aa, bb, e, f, plus, minus;
  Field::add_and_subtract(a, b, doubled.x, doubled.z);
  Field::add_and_subtract(c, d, sum.x, sum.z);
  Field::multiply(da, d, a);
  Field::select(aa, choices, bit, a, c);
  Field::select(bb, choices, bit, b, d);
  Field::multiply(cb, c, b);
  Field::square(aa, aa);
  Field::square(bb, bb);
  Field::add_and_subtract(plus, minus, da, cb);
  Field::subtract(e, aa, bb);
  Field::square(minus, minus);
  Field::multiply_small_add(f, e, kA24Plus1, bb);
  tighten<Field>(aa);
  tighten<Field>(bb);
  Field::multiply(doubled.x, aa, bb);
  tighten<Field>(minus);
  Field::multiply(doubled.z, e, f);
  Field::multiply(sum.z, minus, u);
  Field::square(sum.x, plus);
}

// `u` is below 2^255. The result's z is zero modulo p if u has small order.
template <class Field>
[[gnu::always_inline]] inline void tuned_ladder(Projective<Field>& result,
                                                const typename Field::Integers& choices,
                                                const typename Field::Integers& u) {
  typename Field::Value base;
  Field::load(base, u);
  Projective<Field> sum;
  sum.x = base;
  Field::set_one(sum.z);
  Projective<Field> doubled = sum;
  double_in_place(doubled);
  for (int bit = 253; bit >= 3; --bit) {
    ladder_step(doubled, sum, base, choices, bit);
  }
  Field::select(result.x, choices, 2, doubled.x, sum.x);
  Field::select(result.z, choices, 2, doubled.z, sum.z);
#pragma GCC unroll 1
  for (int bit = 2; bit >= 0; --bit) {
    double_in_place(result);
  }
}

}  // namespace mulbench::x25519
