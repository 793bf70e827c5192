// Loops over the lanes of a Lockstep, written so that the compiler makes vector code of them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace mulbench::avr {

inline constexpr size_t kLanes = 128;
using Lanes = std::array<uint8_t, kLanes>;  // as a mask, each is 0 or 0xff

template <typename Function, typename... Rows>
[[gnu::always_inline]] inline Lanes each_lane(Function function, const Rows&... rows) {
  Lanes result;
  for (size_t lane = 0; lane < kLanes; ++lane) {
    result[lane] = static_cast<uint8_t>(function(rows[lane]...));
  }
  return result;
}

inline Lanes in_all_lanes(unsigned value) {
  return each_lane([value] { return value; });
}

constexpr uint8_t mask_if(bool condition) {
  return condition ? 0xff : 0;
}

inline int count_of(const Lanes& mask) {
  uint8_t count = 0;
  for (const uint8_t lane : mask) {
    count -= lane;
  }
  return count;
}

// kLanes if there is none.
inline size_t first_of(const Lanes& mask) {
  return std::ranges::find(mask, 0xff) - mask.begin();
}

}  // namespace mulbench::avr
