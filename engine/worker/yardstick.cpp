#include "engine/worker/yardstick.h"

#include <array>

namespace mulbench::worker {

std::optional<double> time_yardstick(cpu::Team& team) {
  const double seconds = team.run(team.size(), 1, [](cpu::Share share) {
    constexpr int kRounds = 40'000;
    const std::array<volatile uint64_t, 16> words{};
    std::array<uint64_t, 6> sums{};
    for (int round = 0; round < kRounds; ++round) {
#pragma GCC unroll 8
      for (size_t i = 0; i < 8; ++i) {
        sums = {sums[0] + (words[i] * share.end),
                sums[1] ^ words[i + 8],
                sums[2] + share.end,
                sums[3] ^ share.end,
                sums[4] + share.end,
                sums[5] ^ share.end};
        __asm__ volatile(""
                         : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3]), "+r"(sums[4]),
                           "+r"(sums[5]));
      }
    }
  });
  return team.timing().disturbed ? std::nullopt : std::optional(seconds);
}

}  // namespace mulbench::worker
