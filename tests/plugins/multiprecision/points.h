#pragma once

#include <map>

#include "plugins/multiprecision/avr/strategies.h"
#include "plugins/multiprecision/inputs.h"
#include "plugins/multiprecision/study.h"

namespace mulbench::multiprecision {

inline Bytes expected_product(const Bytes& a, const Bytes& b) {
  return plugin::Product({Operation::Multiply, static_cast<int>(a.size())}).expected({a, b});
}

inline void check_product(const Bytes& a, const Bytes& b, const Bytes& result) {
  plugin::Product({Operation::Multiply, static_cast<int>(a.size())}).check({a, b}, result);
}

inline Point point_of(const std::string& operation, const std::string& strategy, int bits,
                      const std::string& target = "atmega128") {
  Point point{{"target", target}, {"operation", operation}, {"strategy", strategy}, {"bits", bits}};
  if (strategy == "hybrid") {
    point["block_width"] = 6;
  } else if (strategy == "karatsuba") {
    point["levels"] = 1;
  } else if (strategy == "compact") {
    point[kFlashLimitAxis] = 1024;
  }
  return point;
}

// Every operation and strategy that go together.
inline std::vector<std::pair<std::string, std::string>> kernel_kinds() {
  std::vector<std::pair<std::string, std::string>> kinds;
  for (const Strategy& strategy : strategies()) {
    kinds.emplace_back("square", strategy.name);
    if (std::string_view(strategy.name) != "lazy-doubling") {
      kinds.emplace_back("multiply", strategy.name);
    }
  }
  return kinds;
}

// The readings of the last of all the point's inputs, each of which the oracle has checked.
inline std::map<std::string, Reading> readings_at(const Point& point,
                                                  const plugin::OpenOptions& options = {}) {
  const auto opened = MultiprecisionStudy().open(point, options);
  std::map<std::string, Reading> readings;
  for (int index = 0; index < opened->input_count(); ++index) {
    for (const Reading& reading : opened->sample(index)) {
      readings[reading.metric] = reading;
    }
  }
  return readings;
}

}  // namespace mulbench::multiprecision
