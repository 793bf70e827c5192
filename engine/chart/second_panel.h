// Two metrics side by side, as where a paper and a peer count differently.
#pragma once

#include "engine/chart/run_index.h"

namespace mulbench {

bool may_have_second_panel(const RunIndex& index, const ChartSpec& spec);

// `second` is the same chart in ChartSpec::beside. A series that is in both stays one series.
void add_second_panel(const StudyDescription& study, const ChartSpec& spec, ChartData second,
                      ChartData& chart);

}  // namespace mulbench
