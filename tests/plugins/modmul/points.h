#pragma once

#include <gmock/gmock.h>

#include "plugins/modmul/strategies.h"
#include "plugins/modmul/study.h"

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

// Also checks that no count depends on the operands.
inline std::map<std::string, Reading> readings_at(const Point& point,
                                                  const plugin::OpenOptions& options = {}) {
  const std::unique_ptr<plugin::OpenPoint> opened = ModmulStudy().open(point, options);
  std::map<std::string, Reading> readings;
  for (int index = 0; index < opened->input_count();) {
    try {
      for (const Reading& reading : opened->sample(index)) {
        EXPECT_EQ(readings.try_emplace(reading.metric, reading).first->second.value, reading.value);
      }
      ++index;
    } catch (const plugin::Busy& busy) {
      EXPECT_THAT(busy.what(), testing::HasSubstr("synthesising"));
    }
  }
  return readings;
}

}  // namespace mulbench::modmul
