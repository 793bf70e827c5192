// The thin layer under the vector code: the few operations that the compiler's own vectors lack. These are
// the portable twins, which say what each does. avx2.cpp and avx512.cpp have the real ones.
#pragma once

#include <cmath>

#include "engine/cpu/digit_lanes.h"
#include "plugins/multiprecision/cpu/words.h"

namespace mulbench::multiprecision {

using Doubles4 [[gnu::vector_size(32)]] = double;
using Doubles8 [[gnu::vector_size(64)]] = double;
using Words4 [[gnu::vector_size(32)]] = Word;
using cpu::Bytes64;
using cpu::kDigitBits;
using cpu::kDigitMask;
using cpu::Words8;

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

}  // namespace mulbench::multiprecision
