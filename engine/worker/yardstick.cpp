#include "engine/worker/yardstick.h"

#include <array>

#include "engine/cpu/clock.h"

namespace mulbench::worker {

std::optional<double> time_yardstick() {
  const cpu::Timing timing = cpu::time_of([] {
    constexpr int kRounds = 40'000;
    std::array<uint64_t, 12> chains{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    for (int round = 0; round < kRounds; ++round) {
#pragma GCC unroll 12
      for (uint64_t& chain : chains) {
        chain = (chain * 0x5bd1e995 + 1) ^ 0x55;
        __asm__ volatile("" : "+r"(chain));
      }
    }
  });
  return timing.disturbed ? std::nullopt : std::optional(timing.seconds);
}

}  // namespace mulbench::worker
