// Where one line overtakes another.
#pragma once

#include "engine/chart/chart_data.h"

namespace mulbench {

// Marks and lists, for each of the named series, the x from which it stays ahead of the one named before it.
void add_crossovers(std::span<const std::string> names, Better better, ChartData& chart);

}  // namespace mulbench
