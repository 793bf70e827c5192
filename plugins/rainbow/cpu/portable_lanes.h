// `tuned` without AVX2: each bit of a byte selects the scalar's product with that bit.
#pragma once

#include <string.h>

#include "plugins/rainbow/kernels/tower.h"

namespace mulbench::rainbow {

struct PortableLanes {
  // The compiler's own vectors, of the width that every 64-bit processor has.
  using Half = int8_t __attribute__((vector_size(16)));

  struct Vector {
    Half low;
    Half high;

    Vector operator^(const Vector& other) const { return {low ^ other.low, high ^ other.high}; }
    Vector operator&(const Vector& other) const { return {low & other.low, high & other.high}; }
  };
  struct Factor {
    Half of_bit[8];
  };

  static Vector load(const uint8_t* address) {
    Vector vector;
    memcpy(&vector.low, address, sizeof(Half));
    memcpy(&vector.high, address + sizeof(Half), sizeof(Half));
    return vector;
  }
  static void store(uint8_t* address, const Vector& vector) {
    memcpy(address, &vector.low, sizeof(Half));
    memcpy(address + sizeof(Half), &vector.high, sizeof(Half));
  }
  static Vector splat(uint8_t byte) {
    const Half half = Half{} + static_cast<int8_t>(byte);
    return {half, half};
  }

  static Factor factor(uint8_t scalar) {
    constexpr uint64_t kEachBit = 0x8040201008040201;
    const uint64_t products = kernels::tower_product(kEachBit, kernels::bits_of_scalar<uint64_t>(scalar));
    Factor factor;
    for (int bit = 0; bit < 8; ++bit) {
      factor.of_bit[bit] = splat(products >> (8 * bit)).low;
    }
    return factor;
  }

  static Vector times(const Vector& vector, const Factor& factor) {
    Vector product = splat(0);
    for (int bit = 0; bit < 8; ++bit) {
      const Half selector = splat(1U << bit).low;
      product.low ^= ((vector.low & selector) == selector) & factor.of_bit[bit];
      product.high ^= ((vector.high & selector) == selector) & factor.of_bit[bit];
    }
    return product;
  }
};

}  // namespace mulbench::rainbow
