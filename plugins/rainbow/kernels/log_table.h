// `log-table`: a b = antilog(log a + log b), with a test for zero (the paper's Table 1).
#pragma once

#include "plugins/rainbow/kernels/platform.h"
#include "plugins/rainbow/kernels/tower.h"

namespace mulbench {
namespace rainbow {
namespace kernels {

constexpr uint8_t kGenerator = 0x12;  // the least element of order 255

// Logarithms run from 1 to 255, which leaves 0 to stand for zero. The powers go round twice, so a sum of two
// logarithms needs no reduction.
struct Logarithms {
  uint8_t log[256];
  uint8_t antilog[511];
};

static constexpr Logarithms make_logarithms() {
  Logarithms tables{};
  uint8_t power = 1;
  for (uint8_t& antilog : tables.antilog) {
    antilog = power;
    power = byte_product(power, kGenerator);
  }
  // avr-g++ 5.4 crashes on a constant array that is first written out of order.
  for (uint8_t& log : tables.log) {
    log = 0;
  }
  for (int exponent = 1; exponent < 256; ++exponent) {
    tables.log[tables.antilog[exponent]] = exponent;
  }
  return tables;
}

constexpr Logarithms kLogarithms RAINBOW_TABLE = make_logarithms();
static_assert(kLogarithms.log[kGenerator] == 1, "the generator's powers must not repeat");

class LogTable {
 public:
  static constexpr uint8_t kPieces = 0;

  explicit LogTable(Index /*tables*/) {}

  static uint8_t log(uint8_t a) { return look_up(kLogarithms.log + a); }

  uint8_t multiply(uint8_t a, uint8_t b) const { return a == 0 || b == 0 ? 0 : antilog(log(a) + log(b)); }
  uint8_t inverse(uint8_t a) const { return antilog(255 - log(a)); }

  template <class Source>
  void add_multiple(uint8_t* sum, Source vector, uint8_t scalar, uint8_t size) const {
    if (scalar == 0) {
      return;
    }
    const uint8_t* multiples = kLogarithms.antilog + log(scalar);
    for (; size != 0; --size, ++sum) {
      const uint8_t element = read_byte(vector++);
      if (element != 0) {
        *sum ^= look_up(multiples + log(element));
      }
    }
  }

  template <class Source>
  uint8_t dot(Source a, const uint8_t* b, uint16_t size) const {
    uint8_t sum = 0;
    for (; size != 0; --size) {
      sum ^= multiply(read_byte(a++), *b++);
    }
    return sum;
  }

 private:
  static uint8_t antilog(uint16_t exponent) { return look_up(kLogarithms.antilog + exponent); }
};

}  // namespace kernels
}  // namespace rainbow
}  // namespace mulbench
