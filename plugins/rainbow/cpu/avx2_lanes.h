// 32 products with two shuffles: each nibble of a byte selects its product from a table of 16 (Plank, Greenan
// and Miller's method, the paper's reference 10). Only for files compiled for AVX2.
#pragma once

#include <immintrin.h>

#include "plugins/rainbow/kernels/tower.h"

namespace mulbench::rainbow {

// For each bit of a scalar, its products with every low nibble and then with every high nibble.
struct NibbleProducts {
  alignas(32) uint8_t of_bit[8][32];
};

inline constexpr NibbleProducts kNibbleProducts = [] {
  NibbleProducts products{};
  for (int bit = 0; bit < 8; ++bit) {
    for (int nibble = 0; nibble < 16; ++nibble) {
      products.of_bit[bit][nibble] = kernels::byte_product(nibble, 1 << bit);
      products.of_bit[bit][16 + nibble] = kernels::byte_product(nibble << 4, 1 << bit);
    }
  }
  return products;
}();

struct Avx2Lanes {
  using Vector = __m256i;
  struct Factor {
    Vector low;
    Vector high;
  };

  static Vector load(const uint8_t* address) {
    return _mm256_loadu_si256(reinterpret_cast<const Vector*>(address));
  }
  static void store(uint8_t* address, Vector vector) {
    _mm256_storeu_si256(reinterpret_cast<Vector*>(address), vector);
  }
  static Vector splat(uint8_t byte) { return _mm256_set1_epi8(static_cast<char>(byte)); }

  static Factor factor(uint8_t scalar) {
    const Vector bits = splat(scalar);
    Vector tables = splat(0);
    for (int bit = 0; bit < 8; ++bit) {
      // The sign instruction keeps a byte for a positive selector, and clears it for zero.
      const Vector selector =
          (bit == 7 ? _mm256_srli_epi16(bits, 1) : bits) & splat(bit == 7 ? 64 : 1 << bit);
      tables ^= _mm256_sign_epi8(load(kNibbleProducts.of_bit[bit]), selector);
    }
    return {_mm256_permute2x128_si256(tables, tables, 0x00), _mm256_permute2x128_si256(tables, tables, 0x11)};
  }

  static Vector times(Vector vector, const Factor& factor) {
    return _mm256_shuffle_epi8(factor.low, vector & splat(0x0f)) ^
           _mm256_shuffle_epi8(factor.high, _mm256_srli_epi16(vector, 4) & splat(0x0f));
  }
};

}  // namespace mulbench::rainbow
