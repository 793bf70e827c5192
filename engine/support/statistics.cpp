#include "engine/support/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace mulbench {
namespace {

std::vector<double> sorted(std::span<const double> samples) {
  std::vector<double> values(samples.begin(), samples.end());
  std::ranges::sort(values);
  return values;
}

}  // namespace

double median(std::span<const double> samples) {
  const std::vector<double> values = sorted(samples);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

// The number of samples below the true median is Binomial(n, 1/2). The interval runs from the rank-th
// smallest to the rank-th largest, for the largest rank that leaves at most 2.5% in each tail.
std::optional<Interval> median_interval(std::span<const double> samples) {
  const auto count = static_cast<double>(samples.size());
  double log_probability = -count * std::numbers::ln2;
  double tail = std::exp(log_probability);
  size_t rank = 0;
  while (tail <= 0.025) {
    ++rank;
    log_probability += std::log((count + 1) / static_cast<double>(rank) - 1);
    tail += std::exp(log_probability);
  }
  if (rank == 0) {
    return std::nullopt;
  }
  const std::vector<double> values = sorted(samples);
  return Interval{values[rank - 1], values[values.size() - rank]};
}

bool StoppingRule::is_steady(std::span<const double> samples) const {
  const std::optional<Interval> interval = median_interval(samples);
  return samples.size() >= min_samples && interval &&
         (interval->high - interval->low) / 2 <= noise_target * std::abs(median(samples));
}

}  // namespace mulbench
