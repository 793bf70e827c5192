// A figure as source for pgfplots, with its data, so that a paper sets it in its own fonts.
#pragma once

#include "app/ui/chart/figure.h"

namespace mulbench::ui {

// `width` is in the chart's pixels, for choosing ticks. A wide figure takes both columns. Throws InputError
// if TeX could not hold the points.
std::string to_pgfplots(const ChartFigure& figure, int width, bool is_wide);

}  // namespace mulbench::ui
