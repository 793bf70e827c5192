// What the firmware of `tuned` and the host that loads it must agree on.
#pragma once

#include "plugins/modexp/digits.h"

namespace mulbench {
namespace modexp {

// A table of odd powers does not pay for a short exponent.
constexpr uint8_t window_for(size_t exponent_bits) {
  return exponent_bits <= 32 ? 1 : (exponent_bits <= 256 ? 4 : 5);
}

// The top quarter of a half, in whole words of four bytes.
constexpr uint8_t rest_of(uint8_t half_bytes) {
  return half_bytes / 16 * 4;
}

}  // namespace modexp
}  // namespace mulbench
