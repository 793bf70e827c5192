#include "plugins/x25519/cpu/ten_limb_field.h"

#include <algorithm>
#include <functional>

#include "engine/support/bounds.h"

namespace mulbench::x25519 {
namespace {

// The shift rounds down, so the limb that is left is never negative.
int64_t take_carry(Limbs& a, int i) {
  const int64_t carry = a[i] >> limb_width(i);
  a[i] &= limb_mask(i);
  return carry;
}

void carry_upwards(Limbs& a) {
  for (int i = 0; i + 1 < kLimbs; ++i) {
    a[i + 1] += take_carry(a, i);
  }
}

}  // namespace

Limbs TenLimbField::load(const Words& integer) {
  Limbs a;
  for (int i = 0; i < kLimbs; ++i) {
    a[i] = static_cast<int64_t>(bits_of(integer, limb_position(i), limb_width(i)));
  }
  a[0] += 19 * static_cast<int64_t>(bit_of(integer, 255));
  return a;
}

Words TenLimbField::store(const Limbs& a) {
  // With the top folded, only limb 0 can be negative, and by little. If it is, p is added.
  Limbs limbs = a;
  carry_upwards(limbs);
  limbs[0] += 19 * take_carry(limbs, kLimbs - 1);
  const int64_t negative = limbs[0] >> 63;
  for (int i = 0; i < kLimbs; ++i) {
    limbs[i] += negative & (limb_of_twice_p(i) / 2);
  }
  carry_upwards(limbs);
  Words words{};
  for (int i = 0; i < kLimbs; ++i) {
    insert_bits(words, limb_position(i), limbs[i]);
  }
  return canonical(words);
}

Limbs TenLimbField::carry(Limbs a) {
  MULBENCH_BOUND(std::ranges::all_of(a, [](int64_t limb) { return std::abs(limb) < int64_t{3} << 61; }));
  carry_upwards(a);
  a[0] += 19 * take_carry(a, kLimbs - 1);
  a[1] += take_carry(a, 0);
  return a;
}

Limbs TenLimbField::add(const Limbs& a, const Limbs& b) {
  Limbs sum;
  std::ranges::transform(a, b, sum.begin(), std::plus{});
  return sum;
}

Limbs TenLimbField::subtract(const Limbs& a, const Limbs& b) {
  Limbs difference;
  std::ranges::transform(a, b, difference.begin(), std::minus{});
  return difference;
}

// The thesis's Figure 17: a hundred products into nineteen columns, of which the upper nine fold back.
Limbs TenLimbField::multiply(const Limbs& a, const Limbs& b) {
  std::array<int64_t, 2 * kLimbs> columns{};
  for (int i = 0; i < kLimbs; ++i) {
    for (int j = 0; j < kLimbs; ++j) {
      columns[i + j] += (i % 2 == 1 && j % 2 == 1 ? 2 * a[i] : a[i]) * b[j];
    }
  }
  Limbs product;
  for (int i = 0; i < kLimbs; ++i) {
    product[i] = columns[i] + 19 * columns[i + kLimbs];
  }
  return carry(product);
}

Limbs TenLimbField::multiply_small(const Limbs& a, int32_t factor) {
  Limbs product;
  std::ranges::transform(a, product.begin(), [factor](int64_t limb) { return limb * factor; });
  return carry(product);
}

}  // namespace mulbench::x25519
