// `tuned` on the host, over vectors of 32 bytes. `Lanes` has a Vector, and:
//
//   load(address), store(address, vector), splat(byte), a ^ b, a & b
//   factor(scalar)          a scalar made ready, with no branch or address that depends on it
//   times(vector, factor)
#pragma once

#include "plugins/rainbow/cpu/kernels.h"
#include "plugins/rainbow/kernels/log_table.h"
#include "plugins/rainbow/kernels/scheme.h"
#include "plugins/rainbow/kernels/tuned_signer.h"

namespace mulbench::rainbow {

inline constexpr uint8_t kVectorBytes = 32;

// For kernels::TunedSigner. The host has caches, so here no address depends on a secret either.
template <class Shape, class Lanes>
class VectorEngine {
 public:
  static constexpr uint8_t kOverrun = kVectorBytes - Shape::kOil;
  static constexpr uint8_t kRow = kVectorBytes;

  void prepare(const uint8_t* scalars, uint8_t count) {
    for (size_t index = 0; index < count; ++index) {
      factors_[index] = Lanes::factor(scalars[index]);
    }
  }

  static void load(uint8_t* strip, const uint8_t* address) { memcpy(strip, address, kOil); }

  void accumulate(uint8_t* sum, const uint8_t* strips, uint8_t count) const {
    Vector added = Lanes::splat(0);
#pragma GCC unroll 4
    for (size_t index = 0; index < count; ++index) {
      added = added ^ Lanes::times(Lanes::load(strips + index * kOil), factors_[index]);
    }
    uint8_t bytes[kVectorBytes];
    Lanes::store(bytes, added ^ Lanes::load(sum));
    memcpy(sum, bytes, kOil);
  }

  static bool solve(uint8_t (*rows)[kRow], uint8_t* oil) {
    uint8_t singular = 0;
    for (size_t k = 0; k < kOil; ++k) {
      // While the pivot is zero, the rows below are added to its own.
      uint8_t pivot = rows[k][k];
      Vector row = Lanes::load(rows[k]);
      for (size_t below = k + 1; below < kOil; ++below) {
        const uint8_t wanted = mask_if_zero(pivot);
        pivot ^= rows[below][k] & wanted;
        row = row ^ (Lanes::load(rows[below]) & Lanes::splat(wanted));
      }
      singular |= mask_if_zero(pivot);
      row = Lanes::times(row, Lanes::factor(inverse(pivot)));
      Lanes::store(rows[k], row);
      for (size_t below = k + 1; below < kOil; ++below) {
        Lanes::store(rows[below],
                     Lanes::load(rows[below]) ^ Lanes::times(row, Lanes::factor(rows[below][k])));
      }
    }
    uint8_t columns[kOil + 1][kVectorBytes] = {};
    for (size_t row = 0; row < kOil; ++row) {
      for (size_t column = row + 1; column <= kOil; ++column) {
        columns[column][row] = rows[row][column];
      }
    }
    uint8_t* right = columns[kOil];
    for (size_t k = kOil - 1; k != 0; --k) {
      Lanes::store(right,
                   Lanes::load(right) ^ Lanes::times(Lanes::load(columns[k]), Lanes::factor(right[k])));
    }
    memcpy(oil, right, kOil);
    return singular == 0;
  }

 private:
  using Vector = typename Lanes::Vector;
  static constexpr size_t kOil = Shape::kOil;
  static_assert(kOil < kVectorBytes, "an equation must fit a vector");

  struct Inverses {
    uint8_t element[256];
    uint8_t inverse[256];
  };

  static uint8_t mask_if_zero(uint8_t a) { return (a - 1U) >> 8U; }

  // Reads the whole table.
  static uint8_t inverse(uint8_t a) {
    static constexpr Inverses kInverses = [] {
      Inverses table{};
      for (int exponent = 1; exponent < 256; ++exponent) {
        table.element[exponent] = kernels::kLogarithms.antilog[exponent];
        table.inverse[exponent] = kernels::kLogarithms.antilog[255 - exponent];
      }
      return table;
    }();
    uint8_t found = 0;
    for (size_t index = 0; index < 256; ++index) {
      found |= kInverses.inverse[index] & -static_cast<uint8_t>(kInverses.element[index] == a);
    }
    return found;
  }

  typename Lanes::Factor factors_[Shape::kVinegar];
};

// Adds each column of the key to a bucket for its monomial's value, so that the key is never multiplied.
template <class Shape, class Lanes>
struct BucketMap {
  void evaluate(const uint8_t* x, uint8_t* values) const {
    alignas(64) uint8_t buckets[256][kBucket] = {};
    // The monomials come first, so that no load of one waits for its store.
    uint8_t monomials[Shape::kMonomials + kVectorBytes];
    uint8_t padded[Shape::kVariables + kVectorBytes] = {};
    memcpy(padded, x, Shape::kVariables);
    memcpy(monomials, x, Shape::kVariables);
    uint8_t* row = monomials + Shape::kVariables;
    for (size_t i = 0; i < Shape::kVariables; row += ++i) {
      const auto factor = Lanes::factor(x[i]);
      for (size_t j = 0; j <= i; j += kVectorBytes) {
        Lanes::store(row + j, Lanes::times(Lanes::load(padded + j), factor));
      }
    }
    *row = 1;
#pragma GCC unroll 4
    for (size_t column = 0; column < Shape::kMonomials; ++column) {
      add(buckets[monomials[column]], columns + column * Shape::kEquations);
    }

    // The upper half of the buckets is those with the top bit. It counts once for that bit, and folds down.
    uint8_t sum[kBucket] = {};
    for (size_t bit = 128; bit != 0; bit /= 2) {
      const auto factor = Lanes::factor(bit);
      for (size_t part = 0; part < kBucket; part += kVectorBytes) {
        auto with_bit = Lanes::splat(0);
        for (size_t rest = 0; rest < bit; ++rest) {
          const auto upper = Lanes::load(buckets[bit + rest] + part);
          with_bit = with_bit ^ upper;
          Lanes::store(buckets[rest] + part, Lanes::load(buckets[rest] + part) ^ upper);
        }
        Lanes::store(sum + part, Lanes::load(sum + part) ^ Lanes::times(with_bit, factor));
      }
    }
    memcpy(values, sum, Shape::kEquations);
  }

  static constexpr size_t kBucket = (Shape::kEquations + kVectorBytes - 1) / kVectorBytes * kVectorBytes;

  static void add(uint8_t* bucket, const uint8_t* column) {
    for (size_t part = 0; part < kBucket; part += kVectorBytes) {
      Lanes::store(bucket + part, Lanes::load(bucket + part) ^ Lanes::load(column + part));
    }
  }

  const uint8_t* columns;  // the pieces adjoin
};

template <class Shape, class Lanes>
Kernel vector_kernel(bool signs) {
  if (signs) {
    return [](kernels::Index index, const uint8_t* digest, uint8_t* signature) {
      kernels::TunedSigner<Shape, VectorEngine<Shape, Lanes>> signer(index);
      return kernels::sign_digest<Shape>(signer, index, digest, signature);
    };
  }
  return [](kernels::Index index, const uint8_t* digest, uint8_t* signature) {
    const BucketMap<Shape, Lanes> map{kernels::piece(index, 0)};
    return kernels::verify_digest<Shape>(map, digest, signature);
  };
}

}  // namespace mulbench::rainbow
