#pragma once

#include "plugins/modmul/strategies.h"

namespace mulbench::modmul {

inline Point point_of(const std::string& strategy, const std::string& modulus = "p256", int word_bits = 32) {
  Point point{{"target", "rtl"},
              {"strategy", strategy},
              {"modulus", modulus},
              {"clock_mhz", 32},
              {"synthesis", "off"}};
  if (strategy == "montgomery") {
    point["word_bits"] = word_bits;
  }
  return point;
}

}  // namespace mulbench::modmul
