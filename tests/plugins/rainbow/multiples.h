// Each way that a multiplier has to a product, for one scalar and all 256 `elements`. For the chip and the
// host.
#pragma once

#include "plugins/rainbow/kernels/full_table.h"
#include "plugins/rainbow/kernels/log_table.h"
#include "plugins/rainbow/kernels/subfield.h"

namespace mulbench {
namespace rainbow {

enum class Route : uint8_t { Scalar, Vector, Dot };

template <class Field>
void multiples_by(const Field& field, Route route, uint8_t scalar, const uint8_t* elements,
                  uint8_t* products) {
  memset(products, 0, 256);
  if (route == Route::Vector) {
    // Neither length is a whole number of words.
    field.add_multiple(products, elements, scalar, 127);
    field.add_multiple(products + 127, elements + 127, scalar, 129);
    return;
  }
  for (int index = 0; index < 256; ++index) {
    uint8_t one_lane[4] = {};
    one_lane[index % 4] = scalar;
    products[index] = route == Route::Scalar ? field.multiply(elements[index], scalar)
                                             : field.dot(elements + index / 4 * 4, one_lane, 4);
  }
}

template <class Lanes>
void multiples_in_lanes(uint8_t scalar, const uint8_t* elements, uint8_t* products) {
  for (int first = 0; first < 256; first += 32) {
    Lanes::store(products + first, Lanes::times(Lanes::load(elements + first), Lanes::factor(scalar)));
  }
}

void avx2_multiples(uint8_t scalar, const uint8_t* elements, uint8_t* products);

}  // namespace rainbow
}  // namespace mulbench
