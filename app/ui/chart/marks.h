// Where each point of a chart goes, in the chart's own units.
#pragma once

#include "engine/chart/chart_data.h"

namespace mulbench::ui {

struct Mark {
  size_t series = 0;  // into ChartData::series
  size_t point = 0;   // into its points
  double x = 0;
};

struct Marks {
  std::vector<std::vector<Mark>> by_series;  // without the points that the scale cannot show
  double bar_width = 0;
};

// Bars that share an x stand side by side, a paper's next to the one of ours that it matches.
Marks place_marks(const ChartData& data, const ChartSpec& spec);

}  // namespace mulbench::ui
