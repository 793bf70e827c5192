// A figure's edits, kept among the user's settings for each chart of a run.
#pragma once

#include "engine/chart/chart_data.h"

namespace mulbench::ui {

void save_edits(const Run& run, const ChartSpec& spec);
// A chart that has none of its own takes the series and the legend of the run's last edited one.
ChartEdits saved_edits(const Run& run, const ChartSpec& spec);

}  // namespace mulbench::ui
