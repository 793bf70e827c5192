#pragma once

#include "engine/chart/chart_data.h"

namespace mulbench {

// For a chart over thread counts: if the metric is `throughput` or `time`, gives each measured series the
// curve of Amdahl's law that fits it, and adds a note with the parallel shares.
void add_amdahl_fits(const std::string& metric, ChartData& chart);

}  // namespace mulbench
