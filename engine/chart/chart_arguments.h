// A chart as the options of `export`.
#pragma once

#include "engine/chart/run_index.h"

namespace mulbench {

// Reads AXIS=VALUES. A value is one that the study takes or that the runs have, such as an imported name or
// a run's id. This and the next two throw UsageError.
Condition parse_condition(const RunIndex& index, std::span<const std::string> arguments);

// LOW..HIGH
Interval parse_range(const std::string& text);

// The labels of the series with these names. "hybrid" also names "hybrid, block_width=6", unless it is a
// label.
std::vector<std::string> series_named(const ChartData& chart, std::span<const std::string> names);

// What follows `mulbench export` to draw this chart, but for the output file.
std::vector<std::string> chart_arguments(const RunIndex& index, const ChartSpec& spec);

}  // namespace mulbench
