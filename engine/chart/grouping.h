// Puts a chart's entries into series, and gives each its name and colour.
#pragma once

#include "engine/chart/chart_entries.h"

namespace mulbench {

inline constexpr size_t kChartColours = 12;

struct EntryGroup {
  ChartSeries series;             // with no points yet
  std::vector<uint32_t> entries;  // into ChartEntries::entries
};

struct Grouping {
  std::vector<EntryGroup> groups;
  std::optional<Origin> usual_origin;  // of ours, if they all have the same
  // Where there would be too many series, the axes that no longer split them:
  std::vector<std::string> folded_axes;
};

Grouping group_entries(const ChartEntries& found);

// Whether the axis's value is part of each series's name.
bool names_series(const ChartEntries& found, size_t axis);

// An axis at its one default says nothing, unless it is among those that set the scene.
bool is_unremarkable(const ChartEntries& found, size_t axis);

// A name explains itself. A number, or an option such as "on", comes with its axis.
std::string value_label(const StudyDescription& study, const Axis& axis, const Value& value);
std::string value_label(const RunIndex& index, size_t axis, Code code);

}  // namespace mulbench
