// A product on 52-bit digits, eight to a vector. IFMA adds the low or the high halves of eight products into
// 64-bit lanes, whose spare bits let the carries wait until the end. Every column stays in a register: `a`
// moves up by one lane in each of eight passes, and meets each digit of `b` that then lines up with the
// columns.
#pragma once

#include <utility>

#include "engine/support/bounds.h"
#include "plugins/multiprecision/cpu/tuned/kernels.h"
#include "plugins/multiprecision/cpu/tuned/lanes.h"

namespace mulbench::multiprecision {

// For up to kWords words. Every loop has constant bounds, and is unrolled so that the arrays become
// registers.
template <typename Lanes, size_t kWords, bool kSquare>
class DigitProduct {
 public:
  static void multiply(Word* r, const Word* a, const Word* b, size_t n) {
    Words8 moving[kVectors + 1];
    Words8 fixed[kVectors];
#pragma GCC unroll 16
    for (size_t v = 0; v < kVectors; ++v) {
      moving[v] = digits_of(a, n, v);
      fixed[v] = kSquare ? moving[v] : digits_of(b, n, v);
    }
    moving[kVectors] = Words8{};
    Word digits[8 * kVectors];
    std::memcpy(digits, fixed, sizeof digits);

    Words8 sums[kSets][kColumns] = {};
#pragma GCC unroll 8
    for (size_t pass = 0; pass < 8; ++pass) {
      // A load spreads a digit over the lanes at no cost. The compiler would shuffle, or hoard registers.
      asm volatile("" : "+m"(digits));
      add_pass<false>(sums[pass % 2 * kSets / 4 * 2], moving, digits, pass);
      add_pass<true>(sums[pass % 2 * kSets / 4 * 2 + 1 % kSets], moving, digits, pass);
#pragma GCC unroll 16
      for (size_t v = kVectors + 1; v > 0; --v) {
        moving[v - 1] = up_one_lane(moving[v - 1], v > 1 ? moving[v - 2] : Words8{});
      }
    }

    Words8 carries{};
    Words8 all{};
    Words8 columns[kColumns];
#pragma GCC unroll 32
    for (size_t k = 0; k < kColumns; ++k) {
      Words8 sum = sums[0][k];
#pragma GCC unroll 4
      for (size_t set = 1; set < kSets; ++set) {
        sum += sums[set][k];
      }
      sum = kSquare ? sum + sum + diagonal(digits, k) : sum;
      columns[k] = (sum & kDigitMask) + up_one_lane(sum >> kDigitBits, carries);
      carries = sum >> kDigitBits;
      all |= columns[k];
    }
    // A carry goes further only through a digit that is nearly all ones.
    if (Lanes::has_any(all, ~kDigitMask)) [[unlikely]] {
      Words8 rippled[kColumns];
      std::memcpy(rippled, columns, sizeof rippled);
      ripple_and_store(r, n, rippled);
      return;
    }
#pragma GCC unroll 32
    for (size_t k = 0; k < kColumns; ++k) {
      store_digits(r, n, k, columns[k]);
    }
  }

 private:
  static constexpr size_t kVectorBytes = 52;  // of an integer, in eight digits
  static constexpr size_t kDigits = (kWordBits * kWords + kDigitBits - 1) / kDigitBits;
  static constexpr size_t kVectors = (kDigits + 7) / 8;
  static constexpr size_t kColumns = (2 * sizeof(Word) * kWords + kVectorBytes - 1) / kVectorBytes;
  // Short products add into several sets of columns, or each step would wait for the one before.
  static constexpr size_t kSets = kVectors <= 2 ? 4 : kVectors <= 5 ? 2 : 1;
  static_assert(2 * kDigits + 1 < size_t{1} << (kWordBits - kDigitBits), "a column must fit its lane");

  [[gnu::always_inline]] static Words8 up_one_lane(Words8 vector, Words8 below) {
    return __builtin_shufflevector(below, vector, 7, 8, 9, 10, 11, 12, 13, 14);
  }

  template <typename Function, size_t... kAt>
  static constexpr Bytes64 indices(Function index, std::index_sequence<kAt...> /*each*/) {
    return Bytes64{static_cast<uint8_t>(index(kAt))...};
  }

  // How many of an integer's bytes vector v reads or writes.
  [[gnu::always_inline]] static size_t bytes_in(size_t v, size_t words) {
    const size_t start = kVectorBytes * v;
    const size_t end = sizeof(Word) * words;
    return end >= start + kVectorBytes ? kVectorBytes : end > start ? end - start : 0;
  }

  // Two digits are 13 bytes. The multiplier ignores what is left above a digit's 52 bits.
  [[gnu::always_inline]] static Words8 digits_of(const Word* x, size_t n, size_t v) {
    constexpr Bytes64 kSpread =
        indices([](size_t at) { return at / 8 * 13 / 2 + at % 8; }, std::make_index_sequence<64>());
    const Words8 bytes =
        Lanes::load_first(reinterpret_cast<const char*>(x) + kVectorBytes * v, bytes_in(v, n));
    return Lanes::pick_bytes(bytes, kSpread) >> Words8{0, 4, 0, 4, 0, 4, 0, 4};
  }

  [[gnu::always_inline]] static void store_digits(Word* r, size_t n, size_t k, Words8 digits) {
    constexpr Bytes64 kGather =
        indices([](size_t at) { return (at / 13 * 16 + at % 13) % 64; }, std::make_index_sequence<64>());
    const Words8 odd = __builtin_shufflevector(digits, digits, 1, 1, 3, 3, 5, 5, 7, 7);
    const Words8 pairs = __builtin_shufflevector(
        digits | odd << kDigitBits, digits >> (kWordBits - kDigitBits), 0, 9, 2, 11, 4, 13, 6, 15);
    Lanes::store_first(reinterpret_cast<char*>(r) + kVectorBytes * k, Lanes::pick_bytes(pairs, kGather),
                       bytes_in(k, 2 * n));
  }

  // Lane l of moving[v] is digit i = 8v + l - pass. With digit j, its half belongs in column i + j + kHigh.
  template <bool kHigh>
  [[gnu::always_inline]] static void add_pass(Words8* columns, const Words8* moving, const Word* digits,
                                              size_t pass) {
#pragma GCC unroll 16
    for (size_t q = 0; q <= kVectors; ++q) {
      const size_t j = 8 * q + pass - (kHigh ? 1 : 0);  // wraps where there is none
#pragma GCC unroll 16
      for (size_t v = 0; v <= kVectors; ++v) {
        // A square takes each pair of digits once, with i > j.
        const size_t first = kSquare && j + pass >= 8 * v ? j + pass + 1 - 8 * v : 0;
        if (j < kDigits && q + v < kColumns && first < 8 && 8 * v + first < kDigits + pass) {
          columns[q + v] =
              Lanes::template add_half<kHigh>(columns[q + v], moving[v], Words8{} + digits[j], first);
        }
      }
    }
  }

  // The squares of four digits.
  [[gnu::always_inline]] static Words8 diagonal(const Word* digits, size_t k) {
    Words8 x;
    std::memcpy(&x, digits + k / 2 * 8, sizeof x);
    const Words8 low = Lanes::template add_half<false>(Words8{}, x, x);
    const Words8 high = Lanes::template add_half<true>(Words8{}, x, x);
    return k % 2 == 0 ? __builtin_shufflevector(low, high, 0, 8, 1, 9, 2, 10, 3, 11)
                      : __builtin_shufflevector(low, high, 4, 12, 5, 13, 6, 14, 7, 15);
  }

  [[gnu::noinline]] static void ripple_and_store(Word* r, size_t n, Words8* columns) {
    Word carry = 0;
    for (size_t k = 0; k < kColumns; ++k) {
      for (size_t lane = 0; lane < 8; ++lane) {
        carry += columns[k][lane];
        columns[k][lane] = carry & kDigitMask;
        carry >>= kDigitBits;
      }
      store_digits(r, n, k, columns[k]);
    }
    MULBENCH_BOUND(carry == 0);
  }
};

// The kernel for the first of these sizes that holds n words.
template <typename Lanes, size_t kWords = 8, size_t... kLarger>
BaseCase digit_product_among(size_t n, bool square) {
  if constexpr (sizeof...(kLarger) > 0) {
    if (n > kWords) {
      return digit_product_among<Lanes, kLarger...>(n, square);
    }
  }
  return square ? DigitProduct<Lanes, kWords, true>::multiply : DigitProduct<Lanes, kWords, false>::multiply;
}

template <typename Lanes>
BaseCase digit_product_for(size_t n, bool square) {
  return digit_product_among<Lanes, 8, 13, 16, 19, 26, 32, 39, 45, 52, kMostIfmaWords>(n, square);
}

}  // namespace mulbench::multiprecision
