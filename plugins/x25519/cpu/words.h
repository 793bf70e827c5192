// 256-bit integers as four 64-bit words, the form in which the limb layouts meet. p is 2^255 - 19.
// Nothing here branches on a value or uses one as an address.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace mulbench::x25519 {

using Words = std::array<uint64_t, 4>;  // the low word first
using Bytes = std::array<uint8_t, 32>;  // the low byte first
template <class T>
using Four = std::array<T, 4>;
template <class T>
using Eight = std::array<T, 8>;

__extension__ using Wide = unsigned __int128;
__extension__ using SignedWide = __int128;

inline constexpr uint64_t kLow63Bits = ~uint64_t{0} >> 1;
inline constexpr Words kPrime{~uint64_t{18}, ~uint64_t{0}, ~uint64_t{0}, kLow63Bits};

// Hides a mask's two possible values from the compiler, which might otherwise branch on them.
inline uint64_t opaque(uint64_t mask) {
  asm("" : "+r"(mask));
  return mask;
}

inline Words swap_bytes_if_big_endian(Words words) {
  if constexpr (std::endian::native == std::endian::big) {
    for (uint64_t& word : words) {
      word = __builtin_bswap64(word);
    }
  }
  return words;
}

inline Words words_of(const Bytes& bytes) {
  return swap_bytes_if_big_endian(std::bit_cast<Words>(bytes));
}

inline Bytes bytes_of(const Words& words) {
  return std::bit_cast<Bytes>(swap_bytes_if_big_endian(words));
}

inline uint64_t bit_of(const Words& words, int index) {
  return (words[index / 64] >> (index % 64)) & 1;
}

// The `width` bits from bit `first` up, for a width below 64. Bits past the top are zero.
inline uint64_t bits_of(const Words& words, int first, int width) {
  const int word = first / 64;
  const int shift = first % 64;
  uint64_t bits = words[word] >> shift;
  if (shift + width > 64 && word < 3) {
    bits |= words[word + 1] << (64 - shift);
  }
  return bits & ((uint64_t{1} << width) - 1);
}

// The inverse of bits_of(), where those bits are still zero.
inline void insert_bits(Words& words, int first, uint64_t bits) {
  const int word = first / 64;
  const int shift = first % 64;
  words[word] |= bits << shift;
  if (shift != 0 && word < 3) {
    words[word + 1] |= bits >> (64 - shift);
  }
}

// a += b modulo 2^256. Returns the carry.
inline uint64_t add_words(Words& a, const Words& b) {
  uint64_t carry = 0;
  for (int i = 0; i < 4; ++i) {
    const Wide sum = Wide{a[i]} + b[i] + carry;
    a[i] = static_cast<uint64_t>(sum);
    carry = static_cast<uint64_t>(sum >> 64);
  }
  return carry;
}

// a -= b modulo 2^256. Returns the borrow.
inline uint64_t subtract_words(Words& a, const Words& b) {
  uint64_t borrow = 0;
  for (int i = 0; i < 4; ++i) {
    const Wide difference = Wide{a[i]} - b[i] - borrow;
    a[i] = static_cast<uint64_t>(difference);
    borrow = static_cast<uint64_t>(difference >> 127);
  }
  return borrow;
}

// `mask` is all zeros or all ones.
inline Words select_words(uint64_t mask, const Words& if_zeros, const Words& if_ones) {
  Words chosen;
  for (int i = 0; i < 4; ++i) {
    chosen[i] = if_zeros[i] ^ (mask & (if_zeros[i] ^ if_ones[i]));
  }
  return chosen;
}

// The residue below p of any 256-bit integer.
inline Words canonical(Words a) {
  // 2^255 is 19 modulo p. Adding 19 more sets the top bit again just if the folded value is p or above.
  const uint64_t top = a[3] >> 63;
  a[3] &= kLow63Bits;
  add_words(a, {19 * top + 19});
  const uint64_t below_p = opaque((a[3] >> 63) - 1);
  a[3] &= kLow63Bits;
  subtract_words(a, {below_p & 19});
  return a;
}

// RFC 7748's scalar: a multiple of 8 whose highest bit is bit 254.
inline Words clamped_scalar(const Bytes& bytes) {
  Words scalar = words_of(bytes);
  scalar[0] &= ~uint64_t{7};
  scalar[3] = (scalar[3] & kLow63Bits) | uint64_t{1} << 62;
  return scalar;
}

// RFC 7748's u: below 2^255, though perhaps not below p.
inline Words u_coordinate(const Bytes& bytes) {
  Words u = words_of(bytes);
  u[3] &= kLow63Bits;
  return u;
}

}  // namespace mulbench::x25519
