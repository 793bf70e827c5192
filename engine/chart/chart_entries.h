// The numbers that belong on a chart, before they are put into series.
#pragma once

#include "engine/chart/run_index.h"

namespace mulbench {

struct ChartEntry {
  uint32_t row = 0;    // of the index
  uint32_t table = 0;  // into ChartEntries::tables
  SeriesKind kind = SeriesKind::Ours;
  Origin origin = Origin::Measured;
  bool same_platform = true;
  double y = 0;  // of stacked bars, the sum
  std::optional<Interval> confidence = std::nullopt;
  std::vector<double> values = {};  // each part of stacked bars, or a scatter's y and x
  bool disturbed = false;           // it or its baseline
};

// Numbers that were taken together, and so may be divided by each other.
struct SourceTable {
  std::string owner;  // the paper's short name, the peer, or the source of imported numbers
  std::string name = {};

  auto operator<=>(const SourceTable&) const = default;
};

struct ChartEntries {
  const RunIndex& index;
  const ChartSpec& spec;
  size_t x_axis = 0;  // both number the index's axes
  size_t series_axis = 0;
  std::vector<std::vector<Code>> taken = {};  // for each axis, by the points that the spec lets through
  std::vector<bool> planned_x = {};           // for each code, whether a point that was not skipped has it
  std::vector<ChartEntry> entries = {};
  std::vector<SourceTable> tables = {{}};  // the first is ours
  std::set<Origin> other_origins = {};     // of our values in the metrics after the first
  std::map<std::string, std::vector<std::string>> divisors =
      {};  // with the sources of our platform whose figures each divides

  // What was left out:
  Tally tally = {};
  std::map<SeriesKind, std::vector<std::string>> other_metrics = {};
  int64_t off_axis = 0;
  int64_t without_baseline = 0;
  bool has_other_platform = false;

  [[nodiscard]] const Axis& axis(size_t number) const { return index.study().axes[number]; }
  [[nodiscard]] Code code(const ChartEntry& entry, size_t number) const {
    return index.columns()[number].codes[entry.row];
  }
  [[nodiscard]] bool is_figure(const ChartEntry& entry) const { return entry.row >= index.point_count(); }
};

// The metrics that a point needs to be on the chart. Throws UsageError for an unknown one.
std::vector<const Metric*> metrics_of(const StudyDescription& study, const ChartSpec& spec);

// The rows of the runs' points that ChartSpec::only lets through.
std::vector<uint32_t> rows_within(const RunIndex& index, const Condition& only);

// The runs' points, and the figures that they cover.
ChartEntries collect_entries(const RunIndex& index, const ChartSpec& spec);

}  // namespace mulbench
