// Sets the points of one run against the matching points of another.
#pragma once

#include "engine/run/run.h"
#include "engine/support/table.h"

namespace mulbench {

// Two runs of the same code drift by more than either run's own interval shows. This much is allowed for what
// no run can see, such as where its code and data lie in memory.
inline constexpr double kLeastDrift = 1.05;

// How the second run stands to the first, in the metric's own direction.
enum class Change : uint8_t { Better, Worse, Same, WithinNoise, NoiseUnknown, NotComparable, Disturbed };

std::string_view to_string(Change change);

struct Difference {
  Point point;  // without the axes in RunComparison::across
  const Metric* metric;
  const Measurement* first;
  const Measurement* second;
  std::optional<double> ratio = std::nullopt;       // second over first
  std::optional<Interval> interval = std::nullopt;  // of the ratio; none for exact counts
  Change change = Change::NotComparable;
};

struct RunComparison {
  std::vector<std::string> across;  // "strategy: comba against tuned", for an axis that each run holds fixed
  std::vector<std::string> axes;    // the study's, then `timed_on` or `build` if they vary within a run
  std::vector<Difference> differences;
  std::vector<std::string> warnings;
  int64_t broken = 0;                       // points that were ok, and are now wrong or failed
  std::vector<const PointResult*> dropped;  // the first run's ok points that the second lacks

  // "3 better, 1 worse, 12 same"
  [[nodiscard]] std::string summary() const;
};

// The result points into the runs. An empty `metrics` means all. Throws UsageError if the runs are of
// different studies, or share no finished point.
RunComparison compare_runs(const Run& first, const Run& second, const std::vector<std::string>& metrics = {});

// With `compact`, the axes that are the same in every row are left out.
Table comparison_table(const RunComparison& comparison, bool compact);

}  // namespace mulbench
