// `tuned` verification on the chip. The key's columns are linked into 255 lists by the logarithm of their
// monomial. With g the generator and B_t the sum of list t, the public map is
//
//   (... ((B_255) g + B_254) g + ... + B_1) g
//
// so a byte of key costs a read and an exclusive or: 4 cycles. The time depends on the signature, which is
// public.
#pragma once

#include "plugins/rainbow/kernels/log_table.h"

// In sorted_map.S.
extern "C" {
void start_lists(const uint8_t* times_generator);
void link_columns(uint16_t first_column, const uint8_t* logs, uint8_t count, uint8_t factor_log);
void sum_first_half(uint8_t* values);
void sum_second_half(uint8_t* values);
}

namespace mulbench {
namespace rainbow {
namespace kernels {

struct GeneratorMultiples {
  uint8_t of[256];
};

static constexpr GeneratorMultiples make_generator_multiples() {
  GeneratorMultiples multiples{};
  for (int a = 0; a < 256; ++a) {
    multiples.of[a] = byte_product(a, kGenerator);
  }
  return multiples;
}

constexpr GeneratorMultiples kGeneratorMultiples RAINBOW_TABLE = make_generator_multiples();

template <class Shape>
class SortedMap {
 public:
  void evaluate(const uint8_t* x, uint8_t* values) const {
    constexpr uint8_t kLogOfOne = 255;
    start_lists(kGeneratorMultiples.of);
    // Each run of logarithms ends with a zero.
    uint8_t logs[Shape::kVariables + 1];
    logs[0] = kLogOfOne;
    logs[1] = 0;
    link_columns(Shape::kMonomials - 1, logs, 1, kLogOfOne);
    uint16_t column = Shape::kVariables;
    for (uint8_t i = 0; i < Shape::kVariables; column += ++i) {
      logs[i] = LogTable::log(x[i]);
      logs[i + 1] = 0;
      if (x[i] != 0) {
        link_columns(column, logs, i + 1, logs[i]);
      }
    }
    link_columns(0, logs, Shape::kVariables, kLogOfOne);
    sum_first_half(values);
    sum_second_half(values + Shape::kOil);
  }
};

}  // namespace kernels
}  // namespace rainbow
}  // namespace mulbench
