// Summaries of noisy samples, and when to stop taking them.
#pragma once

#include <span>

#include "engine/result.h"

namespace mulbench {

// `samples` must not be empty.
double median(std::span<const double> samples);

// A 95% interval for the median from order statistics, which assumes nothing about the distribution.
// Empty below six samples, where no such interval exists.
std::optional<Interval> median_interval(std::span<const double> samples);

struct StoppingRule {
  size_t warm_up = 2;
  size_t min_samples = 10;
  size_t max_samples = 1000;
  double noise_target = 0.01;  // half the interval's width, over the median
  double budget_seconds = 2;   // for one point; it overrides min_samples
  size_t free_retakes = 2;     // disturbed samples that do not count toward the budget

  [[nodiscard]] bool is_steady(std::span<const double> samples) const;
};

}  // namespace mulbench
