// The keys of a chart's legend. One key serves several series where the rest is said elsewhere.
#pragma once

#include "engine/chart/chart_data.h"

namespace mulbench {

struct LegendKey {
  std::string label;
  std::vector<size_t> series;
  bool is_shared = false;  // it shows only what its series have in common, so it has no colour
  bool hidden = true;
};

// In a window the legend also switches series on and off, so it lists hidden ones, and repeats the ticks if
// there is nothing else to list.
std::vector<LegendKey> legend_of(const ChartData& chart, bool in_window);

}  // namespace mulbench
