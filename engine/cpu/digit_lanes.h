// Eight 52-bit digits side by side: the few operations that the compiler's own vectors lack. These are the
// portable twins, which say what each does and let every machine test the code above them. ifma_lanes.h has
// the real ones.
#pragma once

#include <cstdint>
#include <cstring>

namespace mulbench::cpu {

using Words8 [[gnu::vector_size(64)]] = uint64_t;
using Bytes64 [[gnu::vector_size(64)]] = uint8_t;

inline constexpr unsigned kDigitBits = 52;
inline constexpr uint64_t kDigitMask = (uint64_t{1} << kDigitBits) - 1;

struct PortableDigits {
  __extension__ using Product = unsigned __int128;

  // Add the low or the high half of the product of the low 52 bits, in the lanes from `first` up.
  template <bool High>
  [[gnu::noinline]] static Words8 add_half(Words8 sum, Words8 x, Words8 y, size_t first = 0) {
    for (size_t lane = first; lane < 8; ++lane) {
      sum[lane] += static_cast<uint64_t>(Product{x[lane] & kDigitMask} * (y[lane] & kDigitMask) >>
                                         (High ? kDigitBits : 0)) &
                   kDigitMask;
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

  static bool has_any(Words8 vector, uint64_t bits) {
    uint64_t all = 0;
    for (size_t lane = 0; lane < 8; ++lane) {
      all |= vector[lane];
    }
    return (all & bits) != 0;
  }

  // The rest take the same time, and touch the same memory, whatever their vectors hold.

  // The same vector, but the compiler cannot regroup the sums around it, and so put a late term first.
  static Words8 settled(Words8 vector) { return vector; }
  // What the lowest lane holds above its digit, and zeros.
  static Words8 lowest_carry(Words8 vector) { return Words8{vector[0] >> kDigitBits}; }

  // Eight of the sixteen lanes, from this one up.
  template <int kFirst>
  static Words8 lanes_from(Words8 lower, Words8 upper) {
    return __builtin_shufflevector(lower, upper, kFirst, kFirst + 1, kFirst + 2, kFirst + 3, kFirst + 4,
                                   kFirst + 5, kFirst + 6, kFirst + 7);
  }

  // Swaps neighbours among the first `count` lanes, and clears the rest.
  static Words8 swap_pairs(Words8 vector, unsigned count) {
    Words8 swapped{};
    for (size_t lane = 0; lane < count; ++lane) {
      swapped[lane] = vector[lane ^ 1U];
    }
    return swapped;
  }

  // x - y in the lanes whose bits are set, and y in the rest.
  static Words8 subtract_from(Words8 x, Words8 y, unsigned lanes) {
    for (size_t lane = 0; lane < 8; ++lane) {
      y[lane] = (lanes >> lane & 1U) != 0 ? x[lane] - y[lane] : y[lane];
    }
    return y;
  }

  // Modulo 2^64, as one instruction even where the compiler would prefer shifts.
  static Words8 multiply_words(Words8 x, Words8 y) { return x * y; }

  // Lane i of the result is the lane that indices[i] names.
  [[gnu::noinline]] static Words8 pick_lanes(Words8 from, Words8 indices) {
    Words8 picked{};
    for (size_t lane = 0; lane < 8; ++lane) {
      picked = take_if_equal(picked, Words8{} + from[lane], indices, Words8{} + lane);
    }
    return picked;
  }

  // `other` in the lanes where x is y, and `usual` in the rest. Both x and y are below 2^63.
  static Words8 take_if_equal(Words8 usual, Words8 other, Words8 x, Words8 y) {
    Words8 mask = -(((x ^ y) - 1) >> 63U);
    asm("" : "+m"(mask));  // or the compiler might branch on it
    return usual ^ (mask & (usual ^ other));
  }

  // A bit for each lane that is above the limit. All are below 2^63.
  [[gnu::noinline]] static unsigned lanes_above(Words8 vector, uint64_t limit) {
    unsigned lanes = 0;
    for (size_t lane = 0; lane < 8; ++lane) {
      lanes |= static_cast<unsigned>((limit - vector[lane]) >> 63U) << lane;
    }
    return lanes;
  }

  // Adds one to the lanes whose bits are set.
  [[gnu::noinline]] static Words8 increment(Words8 vector, unsigned lanes) {
    for (size_t lane = 0; lane < 8; ++lane) {
      vector[lane] += lanes >> lane & 1U;
    }
    return vector;
  }
};

}  // namespace mulbench::cpu
