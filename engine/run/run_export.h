// A run as text, for people and for programs.
#pragma once

#include "engine/run/run.h"
#include "engine/support/table.h"

namespace mulbench {

// In a point's environment: where its imported figures come from.
inline constexpr const char* kSourceFact = "source";

// The contract's CSV: one row for each finished point and metric. If a point has a source, there is a last
// column for it. Several runs are of one study.
Table long_table(const Run& run);
Table long_table(std::span<const Run* const> runs);

// What the CSV says of a measurement's samples.
struct Spread {
  int64_t count = 0;
  Interval range;
};

// A CSV has no samples to bring back, and none are made up: its summary is kept among the point's evidence.
void keep_spread(PointResult& result, const std::string& metric, const Spread& spread);

// For a terminal: one row for each finished point, with the headline metrics or all of them.
Table wide_table(const Run& run, bool all_metrics);

inline constexpr const char* kRunFormat = "mulbench-run";
inline constexpr int kRunFormatVersion = 1;

// Everything that the store holds about the run.
std::string to_json_document(const Run& run);
// The same for one run, and an array of them for several.
std::string to_json_document(std::span<const Run* const> runs);

// The origin of every value of the metric in the run, if they all have the same.
std::optional<Origin> common_origin(const Run& run, std::string_view metric);

}  // namespace mulbench
