// The thin layer under the vector code: the few operations that the compiler's own vectors lack. These are
// the portable twins, which say what each does. avx2.cpp and avx512.cpp have the real ones.
#pragma once

#include <cmath>
#include <cstring>

#include "plugins/multiprecision/cpu/words.h"

namespace mulbench::multiprecision {

using Doubles4 [[gnu::vector_size(32)]] = double;
using Doubles8 [[gnu::vector_size(64)]] = double;
using Words4 [[gnu::vector_size(32)]] = Word;
using Words8 [[gnu::vector_size(64)]] = Word;
using Bytes64 [[gnu::vector_size(64)]] = uint8_t;

template <typename DoubleVector, typename WordVector>
struct PortableDoubles {
  using Vector = DoubleVector;
  using Bits = WordVector;

  // x y + z, rounded once.
  static Vector fma(Vector x, Vector y, Vector z) {
    for (size_t lane = 0; lane < sizeof(Vector) / sizeof(double); ++lane) {
      z[lane] = std::fma(x[lane], y[lane], z[lane]);
    }
    return z;
  }
};

inline constexpr unsigned kDigitBits = 52;
inline constexpr Word kDigitMask = (Word{1} << kDigitBits) - 1;

struct PortableDigits {
  // Add the low or the high half of the product of the low 52 bits, in the lanes from `first` up.
  template <bool High>
  [[gnu::noinline]] static Words8 add_half(Words8 sum, Words8 x, Words8 y, size_t first = 0) {
    for (size_t lane = first; lane < 8; ++lane) {
      sum[lane] +=
          low_of(Wide{x[lane] & kDigitMask} * (y[lane] & kDigitMask) >> (High ? kDigitBits : 0)) & kDigitMask;
    }
    return sum;
  }

  static Words8 pick_bytes(Words8 from, Bytes64 indices) {
    const auto bytes = reinterpret_cast<Bytes64>(from);
    for (size_t at = 0; at < sizeof indices; ++at) {
      indices[at] = bytes[indices[at]];
    }
    return reinterpret_cast<Words8>(indices);
  }

  // These touch only the first `bytes`, a multiple of 4 that is at most 64.
  static Words8 load_first(const char* from, size_t bytes) {
    Words8 vector{};
    std::memcpy(&vector, from, bytes);
    return vector;
  }
  static void store_first(char* to, Words8 vector, size_t bytes) { std::memcpy(to, &vector, bytes); }

  static bool has_any(Words8 vector, Word bits) {
    Word all = 0;
    for (size_t lane = 0; lane < 8; ++lane) {
      all |= vector[lane];
    }
    return (all & bits) != 0;
  }
};

}  // namespace mulbench::multiprecision
