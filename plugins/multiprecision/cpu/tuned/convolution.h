// The transform of ntt.h modulo one prime p, in vectors of doubles. A fused multiply-add gives the exact low
// part of a product, as in van der Hoeven, Lecerf and Quintin, "Modular SIMD arithmetic in Mathemagix".
//
// A value need only be below 16 p. A product of x by a twiddle is then at most p/2 + |x|/32, so the 16 levels
// of the longest way forward end below 12 p, and reduce nothing. On the way back sums double, and are
// reduced.
#pragma once

#include <utility>

#include "engine/support/bounds.h"
#include "plugins/multiprecision/cpu/tuned/lanes.h"

namespace mulbench::multiprecision {

template <typename Lanes>
class Convolution {
 public:
  using Vector = typename Lanes::Vector;
  static constexpr size_t kLanes = sizeof(Vector) / sizeof(double);
  // Adding this rounds a number below 2^51 to a whole one, which is then in the low bits of the sum.
  static constexpr double kRounder = 0x1.8p52;

  Convolution(Word prime, const double* twiddles)
      : prime_(all(static_cast<double>(prime))),
        inverse_(all(1 / static_cast<double>(prime))),
        twiddles_(twiddles) {}

  [[gnu::always_inline]] static Vector all(double value) { return value - Vector{}; }
  [[gnu::always_inline]] static Vector load(const double* from) {
    return *reinterpret_cast<const Loose*>(from);
  }
  [[gnu::always_inline]] static void store(double* to, Vector value) {
    *reinterpret_cast<Loose*>(to) = value;
  }

  [[nodiscard, gnu::always_inline]] Vector reduced(Vector x) const {
    const Vector quotient = Lanes::fma(x, inverse_, all(kRounder)) - kRounder;
    for (size_t lane = 0; lane < kLanes; ++lane) {
      MULBENCH_BOUND(std::abs(quotient[lane]) < 0x1p51);
    }
    return Lanes::fma(-quotient, prime_, x);
  }

  // |y| <= p/2
  [[nodiscard, gnu::always_inline]] Vector times(Vector x, Vector y) const {
    const Vector rounded = x * y;
    return reduced(rounded) + Lanes::fma(x, y, -rounded);
  }

  // One level of a block, on `count` of its pairs.
  void split(double* x, size_t half, size_t count, size_t block) const {
    const Convolution field = *this;  // a copy stays in registers
    const Vector w = all(twiddles_[block]);
    for (double* const end = x + count; x != end; x += kLanes) {
      Vector u = load(x);
      Vector v = load(x + half);
      field.forward(u, v, w);
      store(x, u);
      store(x + half, v);
    }
  }

  void join(double* x, size_t half, size_t count, size_t block) const {
    const Convolution field = *this;
    const Vector w = all(twiddles_[block]);
    for (double* const end = x + count; x != end; x += kLanes) {
      Vector u = load(x);
      Vector v = load(x + half);
      field.back(u, v, w);
      store(x, field.reduced(u));
      store(x + half, v);
    }
  }

  // x = x y within one block, of at least eight vectors. It goes depth first, to stay in the cache.
  void multiply(double* x, double* y, size_t size, size_t block) const {
    constexpr size_t kFitsCache = 2048;
    if (size <= kFitsCache) {
      evaluate(x, size, block);
      if (y != x) {
        evaluate(y, size, block);
      }
      interpolate_product(x, y, size, block);
      return;
    }
    const size_t quarter = size / 4;
    two_levels<true>(x, quarter, block, 1);
    if (y != x) {
      two_levels<true>(y, quarter, block, 1);
    }
    for (size_t part = 0; part < 4; ++part) {
      multiply(x + part * quarter, y + part * quarter, quarter, 4 * block + part);
    }
    two_levels<false>(x, quarter, block, 1);
  }

 private:
  typedef Vector Loose [[gnu::aligned(8)]];  // NOLINT(modernize-use-using): only a typedef lowers alignment
  static constexpr size_t kLeaf = 2 * kLanes;
  static constexpr size_t kBatch = 4;  // leaves side by side, since each is one long chain
  static constexpr auto kEachLane = std::make_index_sequence<kLanes>();

  [[gnu::always_inline]] void forward(Vector& u, Vector& v, Vector w) const {
    const Vector term = times(v, w);
    v = u - term;
    u += term;
  }

  [[gnu::always_inline]] void back(Vector& u, Vector& v, Vector w) const {
    const Vector difference = u - v;
    u += v;
    v = times(difference, w);
  }

  // On `count` blocks in a row. On the way back, values below 1.3 p stay so.
  template <bool kForward>
  void two_levels(double* x, size_t quarter, size_t block, size_t count) const {
    const Convolution field = *this;
    for (const size_t last = block + count; block != last; ++block, x += 3 * quarter) {
      const Vector w = all(field.twiddles_[block]);
      const Vector left = all(field.twiddles_[2 * block]);
      const Vector right = all(field.twiddles_[2 * block + 1]);
      for (double* const end = x + quarter; x != end; x += kLanes) {
        Vector v[4] = {load(x), load(x + quarter), load(x + 2 * quarter), load(x + 3 * quarter)};
        if constexpr (kForward) {
          field.forward(v[0], v[2], w);
          field.forward(v[1], v[3], w);
          field.forward(v[0], v[1], left);
          field.forward(v[2], v[3], right);
        } else {
          field.back(v[0], v[1], left);
          field.back(v[2], v[3], right);
          field.back(v[0], v[2], w);
          field.back(v[1], v[3], w);
          v[0] = field.reduced(v[0]);
        }
#pragma GCC unroll 4
        for (size_t part = 0; part < 4; ++part) {
          store(x + part * quarter, v[part]);
        }
      }
    }
  }

  // Within a leaf, interleaving the two vectors brings the next level's pairs into the same lanes. Lane l
  // then belongs to the leaf's block l mod kBlocks.
  template <size_t... kLane>
  [[gnu::always_inline]] static void interleave(Vector& u, Vector& v,
                                                std::index_sequence<kLane...> /*each*/) {
    const Vector low = __builtin_shufflevector(u, v, (kLane / 2 + kLane % 2 * kLanes)...);
    v = __builtin_shufflevector(u, v, (kLane / 2 + kLane % 2 * kLanes + kLanes / 2)...);
    u = low;
  }

  template <size_t... kLane>
  [[gnu::always_inline]] static void separate(Vector& u, Vector& v, std::index_sequence<kLane...> /*each*/) {
    const Vector even = __builtin_shufflevector(u, v, (2 * kLane)...);
    v = __builtin_shufflevector(u, v, (2 * kLane + 1)...);
    u = even;
  }

  template <size_t kBlocks, size_t... kLane>
  [[nodiscard, gnu::always_inline]] Vector twiddles_of(size_t leaf,
                                                       std::index_sequence<kLane...> /*each*/) const {
    const Vector row = load(twiddles_ + kBlocks * leaf);
    return __builtin_shufflevector(row, row, (kLane % kBlocks)...);
  }

  // All the levels of kBatch leaves, from the one at which each has kBlocks blocks.
  template <bool kForward, size_t kBlocks = 1>
  [[gnu::always_inline]] void leaf_levels(Vector* v, size_t leaf) const {
    if constexpr (kBlocks <= kLanes) {
      if constexpr (!kForward) {
        leaf_levels<false, 2 * kBlocks>(v, leaf);
      }
#pragma GCC unroll 4
      for (size_t at = 0; at < kBatch; ++at) {
        if constexpr (kForward && kBlocks > 1) {
          interleave(v[2 * at], v[2 * at + 1], kEachLane);
        }
        const Vector w = twiddles_of<kBlocks>(leaf + at, kEachLane);
        kForward ? forward(v[2 * at], v[2 * at + 1], w) : back(v[2 * at], v[2 * at + 1], w);
        if constexpr (!kForward && kBlocks > 1) {
          separate(v[2 * at], v[2 * at + 1], kEachLane);
        }
      }
      if constexpr (kForward) {
        leaf_levels<true, 2 * kBlocks>(v, leaf);
      }
    }
  }

  // If the levels above the leaves are odd in number, the first is done alone.
  static bool has_odd_level(size_t size) { return __builtin_ctzll(size / kLeaf) % 2 == 1; }

  void evaluate(double* x, size_t size, size_t block) const {
    size_t count = 1;
    if (has_odd_level(size)) {
      split(x, size / 2, size / 2, block);
      count = 2;
    }
    for (size_t each = size / count; each > kLeaf; each /= 4, count *= 4) {
      two_levels<true>(x, each / 4, block * count, count);
    }
    const Convolution field = *this;
    for (size_t leaf = 0; leaf < count; leaf += kBatch, x += kBatch * kLeaf) {
      Vector v[2 * kBatch];
#pragma GCC unroll 8
      for (size_t at = 0; at < 2 * kBatch; ++at) {
        v[at] = load(x + at * kLanes);
      }
      field.template leaf_levels<true>(v, block * count + leaf);
#pragma GCC unroll 8
      for (size_t at = 0; at < 2 * kBatch; ++at) {
        store(x + at * kLanes, v[at]);
      }
    }
  }

  // A pointwise product is below 0.9 p, and a leaf's four levels leave that below 15 p.
  void interpolate_product(double* x, const double* y, size_t size, size_t block) const {
    const Convolution field = *this;
    size_t count = size / kLeaf;
    for (size_t leaf = 0; leaf < count; leaf += kBatch) {
      Vector v[2 * kBatch];
#pragma GCC unroll 8
      for (size_t at = 0; at < 2 * kBatch; ++at) {
        v[at] = field.times(load(x + leaf * kLeaf + at * kLanes),
                            field.reduced(load(y + leaf * kLeaf + at * kLanes)));
      }
      field.template leaf_levels<false>(v, block * count + leaf);
#pragma GCC unroll 8
      for (size_t at = 0; at < 2 * kBatch; ++at) {
        store(x + leaf * kLeaf + at * kLanes, at % 2 == 0 ? field.reduced(v[at]) : v[at]);
      }
    }
    for (size_t quarter = kLeaf; count >= 4; quarter *= 4) {
      count /= 4;
      two_levels<false>(x, quarter, block * count, count);
    }
    if (count == 2) {
      join(x, size / 2, size / 2, block);
    }
  }

  Vector prime_;
  Vector inverse_;
  const double* twiddles_;
};

}  // namespace mulbench::multiprecision
