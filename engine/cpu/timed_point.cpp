#include "engine/cpu/timed_point.h"

namespace mulbench::cpu {
namespace {

// One thread's sample is shorter than a scheduler's slice, so that most are not interrupted.
constexpr double kSampleSeconds = 0.0005;
constexpr double kParallelSampleSeconds = 0.01;

}  // namespace

std::vector<Reading> TimedPoint::sample(int /*index*/) {
  const Batching batches = batching();
  if (operations_ == 0) {
    check_before_timing();
    const double wanted = batches.parallel ? kParallelSampleSeconds : kSampleSeconds;
    // The first run of a size may be a cold one, so it takes two.
    operations_ = batches.least;
    for (int long_runs = 0; long_runs < 2 && 2 * operations_ <= batches.most;) {
      long_runs = run_checked(operations_).busy_seconds >= wanted ? long_runs + 1 : 0;
      operations_ *= long_runs == 0 ? 2 : 1;
    }
  } else if (operations_ > batches.least) {
    run_checked(batches.least);  // other points have had the caches since the last sample
  }
  const Timing timing = run_checked(operations_);
  disturbed_ = timing.disturbed;
  const double time = timing.seconds / static_cast<double>(operations_);
  std::vector<Reading> readings{{"time", time, batches.origin}, {"throughput", 1 / time, batches.origin}};
  add_readings(readings, operations_, timing.seconds);
  return readings;
}

Timing HostPoint::run_checked(size_t operations) {
  const size_t count = operations / at_once_;
  team_.run(team_.size(), 1, [&](Share thread) { compute(thread.begin, count); });
  for (size_t thread = 0; thread < team_.size(); ++thread) {
    check(thread, count);
  }
  return team_.timing();
}

}  // namespace mulbench::cpu
