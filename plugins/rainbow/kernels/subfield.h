// `subfield`: tower-field arithmetic on four bytes packed in a word (the paper's Figure 9).
//
// The three multipliers have the same members. A `Source` is an Address in the key or a pointer into RAM.
#pragma once

#include "plugins/rainbow/kernels/platform.h"
#include "plugins/rainbow/kernels/tower.h"

namespace mulbench {
namespace rainbow {
namespace kernels {

// A product is some hundreds of instructions on the chip, so there each operation is compiled once.
class Subfield {
 public:
  // How many pieces its tables take at the start of the index.
  static constexpr uint8_t kPieces = 0;

  explicit Subfield(Index /*tables*/) {}

  RAINBOW_OUT_OF_LINE uint8_t multiply(uint8_t a, uint8_t b) const { return byte_product(a, b); }
  uint8_t inverse(uint8_t a) const { return inverse_by_powers(*this, a); }

  // sum += scalar * vector
  template <class Source>
  RAINBOW_OUT_OF_LINE void add_multiple(uint8_t* sum, Source vector, uint8_t scalar, uint8_t size) const {
    const FactorBits<uint32_t> bits = bits_of_scalar<uint32_t>(scalar);
    for (; size >= 4; size -= 4, sum += 4, vector += 4) {
      const uint32_t word = read_word(sum) ^ tower_product(read_word(vector), bits);
      memcpy(sum, &word, sizeof word);
    }
    for (; size != 0; --size) {
      *sum++ ^= multiply(read_byte(vector++), scalar);
    }
  }

  template <class Source>
  RAINBOW_OUT_OF_LINE uint8_t dot(Source a, const uint8_t* b, uint16_t size) const {
    uint32_t sums = 0;
    for (; size >= 4; size -= 4, a += 4, b += 4) {
      sums ^= tower_product(read_word(a), bits_of_bytes(read_word(b)));
    }
    for (; size != 0; --size) {
      sums ^= multiply(read_byte(a++), *b++);
    }
    sums ^= sums >> 16;
    return sums ^ (sums >> 8);
  }
};

}  // namespace kernels
}  // namespace rainbow
}  // namespace mulbench
