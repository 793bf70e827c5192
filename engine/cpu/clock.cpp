#include "engine/cpu/clock.h"

#include <algorithm>

namespace mulbench::cpu {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double kMostLost = 0.02;
constexpr double kSecondsPerPreemption = 50e-6;
constexpr double kSecondsToStart = 5e-6;  // to see the signal and read the counters

}  // namespace

Stint Stint::of(const std::function<void()>& work, Clock::time_point start) {
  const ThreadUse before = thread_use();
  work();
  const Clock::time_point finish = Clock::now();
  const ThreadUse after = thread_use();
  return {std::chrono::duration<double>(finish - start).count(),
          {after.seconds - before.seconds, after.preemptions - before.preemptions, after.resolution}};
}

Timing& Timing::operator+=(const Timing& next) {
  return *this = {seconds + next.seconds, busy_seconds + next.busy_seconds, disturbed || next.disturbed};
}

Timing timing_of(std::span<const Stint> stints, int cores) {
  Timing timing;
  double all_busy = 0;
  double most_lost = 0;
  for (const auto& [seconds, use] : stints) {
    const double busy = std::min(seconds, use.seconds + use.resolution);
    timing.seconds = std::max(timing.seconds, seconds);
    timing.busy_seconds = std::max(timing.busy_seconds, busy);
    all_busy += busy;
    most_lost =
        std::max(most_lost, seconds - busy + kSecondsPerPreemption * static_cast<double>(use.preemptions));
  }
  if (std::ssize(stints) > cores) {
    // Graham's bound for any schedule that leaves no core idle while a thread waits.
    most_lost = timing.seconds - (all_busy / cores + timing.busy_seconds * (cores - 1) / cores) -
                kSecondsPerPreemption * static_cast<double>(stints.size());
  }
  timing.disturbed = most_lost > kMostLost * timing.seconds + kSecondsToStart;
  return timing;
}

Timing time_of(const std::function<void()>& work) {
  const Stint stint = Stint::of(work, Clock::now());
  return timing_of({&stint, 1}, 1);
}

}  // namespace mulbench::cpu
