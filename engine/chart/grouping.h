// Puts a chart's entries into series, and gives each its name and colour.
#pragma once

#include "engine/chart/chart_entries.h"
#include "engine/chart/value_labels.h"

namespace mulbench {

inline constexpr size_t kChartColours = 12;
// Of our best strategy in every study, and of no other series.
inline constexpr size_t kTunedColour = 7;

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

// Whether labels can leave out the strategy: there is only one, and another axis gives the colours.
bool strategy_goes_without_saying(const ChartEntries& found);

// An axis at its one default says nothing, unless it is among those that set the scene.
bool is_unremarkable(const ChartEntries& found, size_t axis);

}  // namespace mulbench
