// GF(256) through its subfields (the paper's Figure 2), on every byte of a word at once and with no branch:
//
//   GF(4): x^2 = x + 1      GF(16): y^2 = y + x      GF(256): z^2 = z + xy
//
// A product with an element of a subfield acts on both halves of a byte, so two of them give all four
// products of the figure.
#pragma once

#include <stdint.h>

namespace mulbench {
namespace rainbow {
namespace kernels {

template <class Word>
static constexpr Word in_every_byte(uint8_t byte) {
  return static_cast<Word>(~Word{0}) / 0xff * byte;
}

template <class Word>
static constexpr Word times_x(Word a) {
  const Word high = a & in_every_byte<Word>(0xaa);
  return (high >> 1) ^ high ^ ((a ^ high) << 1);
}

template <class Word>
static constexpr Word times_y(Word a) {
  const Word high = a & in_every_byte<Word>(0xcc);
  return times_x<Word>(high >> 2) ^ high ^ ((a ^ high) << 2);
}

template <class Word>
static constexpr Word times_z(Word a) {
  const Word high = a & in_every_byte<Word>(0xf0);
  return times_y<Word>(times_x<Word>(high >> 4)) ^ high ^ ((a ^ high) << 4);
}

// The other factor of a tower product: a mask for each of its bits.
template <class Word>
struct FactorBits {
  Word mask[8];
};

// The same factor for every byte.
template <class Word>
static constexpr FactorBits<Word> bits_of_scalar(uint8_t scalar) {
  FactorBits<Word> bits{};
  for (Word& mask : bits.mask) {
    mask = Word{0} - (scalar & 1U);
    scalar >>= 1;
  }
  return bits;
}

// Its own factor for each byte.
template <class Word>
static constexpr FactorBits<Word> bits_of_bytes(Word bytes) {
  FactorBits<Word> bits{};
  for (Word& mask : bits.mask) {
    const Word ones = bytes & in_every_byte<Word>(1);
    mask = (ones << 8) - ones;
    bytes >>= 1;
  }
  return bits;
}

template <class Word>
static constexpr Word gf4_product(Word a, const Word* b) {
  return (a & b[0]) ^ (times_x(a) & b[1]);
}

template <class Word>
static constexpr Word gf16_product(Word a, const Word* b) {
  return gf4_product(a, b) ^ times_y(gf4_product(a, b + 2));
}

template <class Word>
static constexpr Word tower_product(Word a, const FactorBits<Word>& b) {
  return gf16_product(a, b.mask) ^ times_z(gf16_product(a, b.mask + 4));
}

static constexpr uint8_t byte_product(uint8_t a, uint8_t b) {
  return tower_product(a, bits_of_scalar<uint8_t>(b));
}

// a^254, which is 0 for 0.
template <class Field>
uint8_t inverse_by_powers(const Field& field, uint8_t a) {
  uint8_t inverse = 1;
  for (uint8_t bit = 1; bit < 8; ++bit) {
    a = field.multiply(a, a);
    inverse = field.multiply(inverse, a);
  }
  return inverse;
}

}  // namespace kernels
}  // namespace rainbow
}  // namespace mulbench
