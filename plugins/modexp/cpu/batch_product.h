// Eight Montgomery products at once, one in each lane, each with its own modulus. It runs in constant time.
//
// The integers are cut into blocks of ten digits. A column of blocks is summed in twenty registers, with the
// ten digits of one block in others, so that 200 multiplications take 20 loads. A lane takes at most 320
// halves, and stays below 2^61. With R > 4N, operands below 2N give a product below 2N, and nothing is
// subtracted.
#pragma once

#include "engine/cpu/digit_lanes.h"
#include "engine/support/bounds.h"
#include "plugins/modexp/cpu/digit_kernels.h"

namespace mulbench::modexp {

template <class Digits>
struct BatchProduct {
  using Words8 = cpu::Words8;
  using Column = Words8[2 * kBlock];
  using Block = Words8[kBlock];

  [[gnu::always_inline]] static Words8 low(Words8 sum, Words8 x, Words8 y) {
    return Digits::template add_half<false>(sum, x, y);
  }
  [[gnu::always_inline]] static Words8 high(Words8 sum, Words8 x, Words8 y) {
    return Digits::template add_half<true>(sum, x, y);
  }

  [[gnu::always_inline]] static void load(Block& block, const Words8* from) {
#pragma GCC unroll 10
    for (size_t i = 0; i < kBlock; ++i) {
      block[i] = Digits::settled(from[i]);
    }
  }

  // The digits of x from `first` up, times y, whose place is j. The low halves go first, since each sum takes
  // both.
  [[gnu::always_inline]] static void add_row(Column& sum, const Block& x, size_t first, Words8 y, size_t j) {
#pragma GCC unroll 10
    for (size_t i = first; i < kBlock; ++i) {
      sum[i + j] = low(sum[i + j], x[i], y);
    }
#pragma GCC unroll 10
    for (size_t i = first; i < kBlock; ++i) {
      sum[i + j + 1] = high(sum[i + j + 1], x[i], y);
    }
  }

  // The products of the blocks a_i and b_(k-i), for i from `first` up to `end`.
  [[gnu::always_inline]] static void add_blocks(Column& sum, const Words8* a, const Words8* b, size_t k,
                                                size_t first, size_t end) {
    for (size_t i = first; i < end; ++i) {
      Block x;
      load(x, a + i * kBlock);
#pragma GCC unroll 10
      for (size_t j = 0; j < kBlock; ++j) {
        add_row(sum, x, 0, b[(k - i) * kBlock + j], j);
      }
    }
  }

  [[gnu::always_inline]] static void double_all(Column& sum) {
#pragma GCC unroll 20
    for (Words8& digit : sum) {
      digit += digit;
    }
  }

  // Twice the sum so far and the block's cross products, and the squares of its digits.
  [[gnu::always_inline]] static void add_square(Column& sum, const Words8* a) {
    Block x;
    load(x, a);
#pragma GCC unroll 10
    for (size_t j = 0; j < kBlock; ++j) {
      add_row(sum, x, j + 1, x[j], j);
    }
    double_all(sum);
#pragma GCC unroll 10
    for (size_t j = 0; j < kBlock; ++j) {
      sum[2 * j] = low(sum[2 * j], x[j], x[j]);
      sum[2 * j + 1] = high(sum[2 * j + 1], x[j], x[j]);
    }
  }

  // Finds the multipliers that clear the lower half, and adds their rows of the modulus's first block. A
  // digit's carry is known without its low product, which only rounds it up to a multiple of 2^52.
  [[gnu::always_inline]] static void clear_lower_half(Column& sum, const BatchModuli& moduli,
                                                      Words8* multipliers) {
    Block modulus;
    load(modulus, reinterpret_cast<const Words8*>(moduli.digits));
    const Words8& minus_inverse = *reinterpret_cast<const Words8*>(moduli.minus_inverses);
    Words8 q = low(Words8{}, sum[0], minus_inverse);
#pragma GCC unroll 10
    for (size_t j = 0; j < kBlock; ++j) {
      const Words8 carry = high((sum[j] + cpu::kDigitMask) >> cpu::kDigitBits, modulus[0], q);
      sum[j + 1] = low(sum[j + 1], modulus[1], q) + carry;
      multipliers[j] = q;
      // The processor starts the oldest work first, so the next multiplier is asked for in the middle of the
      // row.
      Words8 next{};
#pragma GCC unroll 10
      for (size_t i = 2; i < kBlock; ++i) {
        sum[i + j] = low(sum[i + j], modulus[i], q);
      }
      next = j + 1 < kBlock ? low(next, sum[j + 1], minus_inverse) : next;
#pragma GCC unroll 10
      for (size_t i = 1; i < kBlock; ++i) {
        sum[i + j + 1] = high(sum[i + j + 1], modulus[i], q);
      }
      q = next;
    }
  }

  template <bool kSquare>
  [[gnu::always_inline]] static void run(Words8* out, const Words8* a, const Words8* b,
                                         const BatchModuli& moduli) {
    const size_t blocks = moduli.blocks;
    const auto* const modulus = reinterpret_cast<const Words8*>(moduli.digits);
    auto* const pending = reinterpret_cast<Words8*>(moduli.scratch);  // the upper half of the column before
    Words8* const multipliers = pending + kBlock;
    for (size_t k = 0; k < 2 * blocks - 1; ++k) {
      const size_t first = k < blocks ? 0 : k - blocks + 1;
      const size_t end = k < blocks ? k + 1 : blocks;
      Column sum{};
      add_blocks(sum, a, b, k, first, kSquare ? (k + 1) / 2 : end);
      if (kSquare && k % 2 == 0) {
        add_square(sum, a + k / 2 * kBlock);
      } else if (kSquare) {
        double_all(sum);
      }
      add_blocks(sum, multipliers, modulus, k, first, k < blocks ? k : blocks);
      if (k > 0) {
#pragma GCC unroll 10
        for (size_t j = 0; j < kBlock; ++j) {
          sum[j] += pending[j];
        }
      }
      if (k < blocks) {
        clear_lower_half(sum, moduli, multipliers + k * kBlock);
      } else {
        sum[kBlock] += carry_into(out + (k - blocks) * kBlock, sum);
      }
#pragma GCC unroll 10
      for (size_t j = 0; j < kBlock; ++j) {
        pending[j] = sum[kBlock + j];
      }
    }
    carry_into(out + (blocks - 1) * kBlock, pending);
  }

  // Stores a block's digits, and returns the carry out of it.
  [[gnu::always_inline]] static Words8 carry_into(Words8* out, const Words8* sum) {
    Words8 carry{};
#pragma GCC unroll 10
    for (size_t j = 0; j < kBlock; ++j) {
      MULBENCH_BOUND(Digits::lanes_above(sum[j], uint64_t{1} << 61) == 0);
      carry += sum[j];
      out[j] = carry & cpu::kDigitMask;
      carry >>= cpu::kDigitBits;
    }
    return carry;
  }

  static void multiply(uint64_t* out, const uint64_t* a, const uint64_t* b, const BatchModuli& moduli) {
    run<false>(reinterpret_cast<Words8*>(out), reinterpret_cast<const Words8*>(a),
               reinterpret_cast<const Words8*>(b), moduli);
  }

  static void square(uint64_t* out, const uint64_t* a, const BatchModuli& moduli) {
    run<true>(reinterpret_cast<Words8*>(out), reinterpret_cast<const Words8*>(a),
              reinterpret_cast<const Words8*>(a), moduli);
  }
};

}  // namespace mulbench::modexp
