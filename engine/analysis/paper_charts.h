// A paper's own tables as rows and as charts, which need no run.
#pragma once

#include "engine/chart/run_index.h"
#include "engine/support/table.h"

namespace mulbench {

// For each table and metric with two figures or more, a run whose points are those figures, with their
// origin. Its study has the one chart that draws them, and its title says where they are from.
std::vector<Run> published_runs(const StudyDescription& study, const Paper& paper);

// For such a run, with any of ours laid over it. Beside figures from another platform, ours are ratios.
ChartSpec chart_of_table(const RunIndex& index);

// The one among such runs that the claim rests on. Null if the paper states it only in prose.
const Run* table_of_claim(std::span<const Run> tables, const Claim& claim);

// The columns paper, source, chart, metric, point, value, unit, platform and note, with no rows yet.
Table empty_figure_table();
void add_figures(Table& table, const StudyDescription& study, const Paper& paper);

}  // namespace mulbench
