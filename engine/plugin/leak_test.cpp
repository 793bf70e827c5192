#include "engine/plugin/leak_test.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include <fmt/format.h>

namespace mulbench::plugin {

namespace {

constexpr double kThreshold = 10;  // chance never reaches it, however often we look
constexpr double kLeastInClass = 10;

struct Moments {
  double count = 0;
  double mean = 0;
  double squares = 0;  // of the distances from the mean
};

Moments moments_up_to(const std::vector<double>& times, double limit) {
  Moments of;
  for (const double time : times) {
    if (time <= limit) {
      const double distance = time - of.mean;
      of.mean += distance / ++of.count;
      of.squares += distance * (time - of.mean);
    }
  }
  return of;
}

}  // namespace

double LeakTest::score() const {
  std::vector<double> all = times_[0];
  all.insert(all.end(), times_[1].begin(), times_[1].end());
  std::ranges::sort(all);
  double largest = 0;
  for (const double share : {0.5, 0.75, 0.9, 0.99, 1.0}) {
    const double limit = all[static_cast<size_t>(share * static_cast<double>(all.size() - 1))];
    const Moments random = moments_up_to(times_[0], limit);
    const Moments fixed = moments_up_to(times_[1], limit);
    const auto error = [](const Moments& of) { return of.squares / (of.count - 1) / of.count; };
    if (std::min(random.count, fixed.count) >= kLeastInClass && random.mean != fixed.mean) {
      largest =
          std::max(largest, std::abs(random.mean - fixed.mean) / std::sqrt(error(random) + error(fixed)));
    }
  }
  return largest;
}

// Making a trial ready may depend on its secret, and leave marks in the caches and the predictors. So a round
// is made ready first, and is then timed.
bool LeakTest::take_round(OpenPoint& point) {
  constexpr int64_t kRound = 25;
  std::vector<std::pair<uint64_t, OpenPoint::Trial>> trials;
  while (std::ssize(trials) < std::min(kRound, wanted_ - taken())) {
    const uint64_t is_fixed = random_() & 1U;
    trials.emplace_back(is_fixed, point.trial_on_secret([&](size_t size) {
      std::vector<uint8_t> secret(size);
      std::ranges::generate(secret, [&] { return static_cast<uint8_t>(random_() & (is_fixed - 1)); });
      return secret;
    }));
  }
  if (!trials.front().second) {
    return false;
  }
  std::vector<double> seconds(trials.size());
  std::ranges::transform(trials, seconds.begin(), [](const auto& trial) { return trial.second(); });
  for (size_t index = 0; index < trials.size(); ++index) {
    times_.at(trials[index].first).push_back(seconds[index]);
  }
  return true;
}

const Remarks& LeakTest::run(OpenPoint& point) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  while (finding_.detail.empty()) {
    if (!take_round(point)) {
      finding_.detail = "no leak test, which needs a secret and one CPU thread for each operation";
    } else if (taken() >= std::min(next_look_, wanted_)) {
      next_look_ *= 2;
      if (const double t = score(); t > kThreshold) {
        finding_ = {
            fmt::format("{}: its time depends on the secret (t = {:.0f} in {} samples)", kLeaks, t, taken()),
            {{kLeakTestFact, kLeaks}}};
      } else if (taken() == wanted_) {
        const std::string verdict = fmt::format("no leak seen in {} samples", taken());
        finding_ = {fmt::format("{} (t = {:.1f})", verdict, t), {{kLeakTestFact, verdict}}};
      }
    } else if (std::chrono::steady_clock::now() > deadline) {
      throw Busy(fmt::format("leak test: {} of {} samples", taken(), wanted_));
    }
  }
  return finding_;
}

}  // namespace mulbench::plugin
