// A chart as the options of `export`.
#pragma once

#include "engine/chart/run_index.h"

namespace mulbench {

// Reads AXIS=VALUES. A value is one that the study takes or that the runs have, such as an imported name or
// a run's id. This and the next two throw UsageError.
Condition parse_condition(const RunIndex& index, std::span<const std::string> arguments);

// LOW..HIGH
Interval parse_range(const std::string& text);

// The names of the series that are called so. "hybrid" also means "hybrid, block_width=6", unless it is a
// whole name.
std::vector<std::string> series_named(const ChartData& chart, std::span<const std::string> names);

struct SeriesArguments {
  std::vector<std::string> renames;  // SERIES=NAME
  std::vector<std::string> styles;   // SERIES=STYLE,...
  std::vector<std::string> order;    // SERIES,...
};

// Throws UsageError for a series that the chart lacks, or an unknown style.
void parse_series_edits(const ChartData& chart, const SeriesArguments& arguments, ChartEdits& edits);

// What follows `mulbench export` to draw this chart, but for the output file.
std::vector<std::string> chart_arguments(const RunIndex& index, const ChartSpec& spec);

}  // namespace mulbench
