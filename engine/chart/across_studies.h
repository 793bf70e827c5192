#pragma once

#include "engine/chart/run_index.h"

namespace mulbench {

// Where each bar has a line of text to itself.
inline constexpr size_t kMostBars = 80;
std::string too_many_bars(size_t count);

// A bar for each point that has the metric, in the colour of its study and origin. The studies' figures are
// left out, since each belongs beside the points of its own study.
ChartData build_across_studies(const RunIndex& index, const ChartSpec& spec);

}  // namespace mulbench
