// The numbers that belong on a chart, before they are put into series.
#pragma once

#include "engine/chart/chart_data.h"

namespace mulbench {

struct ChartEntry {
  SeriesKind kind = SeriesKind::Ours;
  std::string owner;  // the paper's short name or the peer
  Point point;
  ChartPoint drawn;
  std::string table = {};  // of a figure: only numbers of one table are divided by each other
};

struct ChartEntries {
  std::vector<ChartEntry> entries;
  std::map<SeriesKind, std::vector<std::string>> sources;  // to cite
  // What was left out:
  std::map<SeriesKind, std::vector<std::string>> other_metrics;
  int64_t off_axis = 0;
  int64_t without_baseline = 0;
  bool has_other_platform = false;
};

// Ours, and the figures that the run covers, each divided by its baseline if the spec has one.
ChartEntries collect_entries(const Run& run, const ChartSpec& spec);

// The values that each axis takes in the run.
Condition values_by_axis(const Run& run);

}  // namespace mulbench
