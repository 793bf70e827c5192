// `full-table`: all 256 x 256 products in flash. No array may pass 32 KB, so the paper cuts each operand's
// range at 100 and 200 and indexes the nine tables like the pieces of a key (its section 3.3).
#pragma once

#include "plugins/rainbow/kernels/platform.h"
#include "plugins/rainbow/kernels/tower.h"

namespace mulbench {
namespace rainbow {
namespace kernels {

class FullTable {
 public:
  static constexpr uint8_t kPieces = 9;
  static constexpr uint8_t kBand = 100;

  explicit FullTable(Index tables) : tables_(tables) {}

  uint8_t multiply(uint8_t a, uint8_t b) const {
    const uint8_t band = band_of(b);
    return read_byte(row(a, band) + static_cast<uint8_t>(b - band * kBand));
  }

  uint8_t inverse(uint8_t a) const { return inverse_by_powers(*this, a); }

  template <class Source>
  void add_multiple(uint8_t* sum, Source vector, uint8_t scalar, uint8_t size) const {
    const Address rows[] = {row(scalar, 0), row(scalar, 1) - kBand, row(scalar, 2) - 2 * kBand};
    for (; size != 0; --size) {
      const uint8_t element = read_byte(vector++);
      *sum++ ^= read_byte(rows[band_of(element)] + element);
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
  static uint8_t band_of(uint8_t a) {
#ifdef __AVR__
    return a < kBand ? 0 : a < 2 * kBand ? 1 : 2;
#else
    return a / kBand;  // the host would mispredict the comparisons, and the chip has no divider
#endif
  }

  // The products of `a` with one band.
  Address row(uint8_t a, uint8_t band) const {
    const uint8_t own_band = band_of(a);
    const uint8_t width = band == 2 ? 256 - 2 * kBand : kBand;
    return piece(tables_, 3 * own_band + band) + static_cast<uint8_t>(a - own_band * kBand) * width;
  }

  Index tables_;
};

}  // namespace kernels
}  // namespace rainbow
}  // namespace mulbench
