// The thesis's field (section 4.2): ten signed limbs in 64-bit words, laid out as in ten_limb_layout.h.
//
// load, carry and the three products give *carried* limbs, whose size is below 1.01 times 2^width. add and
// subtract do not carry. Any other operand may be a sum or difference of up to three carried values.
#pragma once

#include "plugins/x25519/cpu/ten_limb_layout.h"
#include "plugins/x25519/cpu/words.h"

namespace mulbench::x25519 {

using Limbs = std::array<int64_t, kLimbs>;

struct TenLimbField {
  static Limbs load(const Words& integer);  // any 256-bit integer
  static Words store(const Limbs& a);       // below p
  static Limbs carry(Limbs a);              // limbs of size below 1.5 times 2^62

  static Limbs add(const Limbs& a, const Limbs& b);
  static Limbs subtract(const Limbs& a, const Limbs& b);
  static Limbs multiply(const Limbs& a, const Limbs& b);
  // Algorithm 12 squares with the ordinary product.
  static Limbs square(const Limbs& a) { return multiply(a, a); }
  static Limbs multiply_small(const Limbs& a, int32_t factor);

  static bool is_zero(const Limbs& a) { return store(a) == Words{}; }
  static void note_inversion() {}
};

struct OperationCounts {
  int64_t multiplies = 0;
  int64_t squares = 0;
  int64_t additions = 0;  // with subtractions
  int64_t inversions = 0;
};

// The same field, for the same algorithms, with a tally. As in the thesis, which finds nine multiplications
// in a ladder step, a product with a small constant is not counted.
struct CountingField : TenLimbField {
  OperationCounts counts;

  Limbs add(const Limbs& a, const Limbs& b) {
    ++counts.additions;
    return TenLimbField::add(a, b);
  }
  Limbs subtract(const Limbs& a, const Limbs& b) {
    ++counts.additions;
    return TenLimbField::subtract(a, b);
  }
  Limbs multiply(const Limbs& a, const Limbs& b) {
    ++counts.multiplies;
    return TenLimbField::multiply(a, b);
  }
  Limbs square(const Limbs& a) {
    ++counts.squares;
    return TenLimbField::square(a);
  }
  void note_inversion() { ++counts.inversions; }
};

}  // namespace mulbench::x25519
