// The ladders on 52-bit multipliers: eight side by side, or one spread over the lanes. Both run in constant
// time.
#pragma once

#include "engine/cpu/code_path.h"
#include "plugins/x25519/cpu/lane_field.h"
#include "plugins/x25519/cpu/tuned_ladder.h"

namespace mulbench::x25519 {

template <class Digits>
struct LaneLadders {
  using Field = LaneField<Digits>;
  using Value = typename Field::Value;

  [[gnu::always_inline]] static typename Field::Integers across(const Eight<Words>& integers) {
    typename Field::Integers lanes;
    for (size_t i = 0; i < 32; ++i) {
      lanes.word[i % 4][i / 4] = integers[i / 4][i % 4];
    }
    return lanes;
  }

  [[gnu::always_inline]] static Eight<Words> apart(const Value& value) {
    typename Field::Integers lanes;
    Field::store(lanes, value);
    Eight<Words> integers;
    for (size_t i = 0; i < 32; ++i) {
      integers[i / 4][i % 4] = lanes.word[i % 4][i / 4];
    }
    return integers;
  }

  static Eight<Words> eight_products(const Eight<Words>& a, const Eight<Words>& b) {
    Value x;
    Value y;
    Field::load(x, across(a));
    Field::load(y, across(b));
    Field::multiply(x, x, y);
    return apart(x);
  }

  static Points<8> eight_ladders(const Eight<Words>& choices, const Eight<Words>& u) {
    Projective<Field> points;
    tuned_ladder(points, across(choices), across(u));
    return {apart(points.x), apart(points.z)};
  }

  [[gnu::always_inline]] static Value picked(const Value& from, Words8 lanes) {
    Value out;
#pragma GCC unroll 5
    for (int i = 0; i < 5; ++i) {
      out.limb[i] = Digits::pick_lanes(from.limb[i], lanes);
    }
    return out;
  }

  // Each pair of lanes becomes its sum and its difference, not yet tight. With `keeps_last`, the last pair
  // stays as it is.
  [[gnu::always_inline]] static void butterfly(Value& value, bool keeps_last) {
#pragma GCC unroll 5
    for (int i = 0; i < 5; ++i) {
      const Words8 limb = value.limb[i];
      const Words8 partner = Digits::swap_pairs(limb, keeps_last ? 6 : 8);
      value.limb[i] = partner + Digits::subtract_from(Words8{} + Field::bias(i), limb,
                                                      keeps_last ? 0b00101010 : 0b10101010);
    }
  }

  // The lanes hold x and z of the double, of the sum, and of u times the sum. With that third pair the
  // product by u waits for no other, and a step is two products deep where it would be three. The names are
  // those of RFC 7748.
  static Points<1> one_ladder(const Words& choices, const Words& u) {
    constexpr Words kOne{1};
    Value state;
    Value factors;
    Field::load(state, across({kOne, {}, kOne, kOne, u, kOne}));
    Field::load(factors, across({kOne, {}, u, kOne, u, u}));
    Field::multiply(state, state, factors);
    for (int bit = 254; bit >= 0; --bit) {
      butterfly(state, false);  // A, B, C, D, uC, uD
      Field::tighten(state);
      const Words8 to_sum = Words8{2, 2, 0, 0, 0, 0, 2, 2} & -(choices[bit / 64] >> (bit % 64) & 1U);
      Field::multiply_soonest(state, picked(state, Words8{0, 1, 3, 2, 5, 4, 0, 1} + to_sum),
                              picked(state, Words8{0, 1, 0, 1, 0, 1, 0, 1} + to_sum));
      butterfly(state, true);  // unused, E, DA + CB, DA - CB, u times each of those two, AA, BB
      Field::multiply_small_add(factors, state, Words8{0, kA24Plus1},
                                picked(state, Words8{7, 7, 2, 5, 2, 5, 0, 0}));
      Value left = picked(state, Words8{6, 1, 2, 3, 4, 5, 0, 0});
      Field::tighten(left);
      Field::multiply_soonest(state, left, factors);
    }
    const Eight<Words> lanes = apart(state);
    return {{lanes[0]}, {lanes[1]}};
  }
};

#ifdef MULBENCH_X86_KERNELS
// LaneLadders on the real instructions.
Eight<Words> ifma_products(const Eight<Words>& a, const Eight<Words>& b);
Points<8> ifma_ladders(const Eight<Words>& choices, const Eight<Words>& u);
Points<1> ifma_ladder(const Words& choices, const Words& u);
#endif

}  // namespace mulbench::x25519
