#pragma once

#include <functional>

#include "engine/chart/chart_data.h"

namespace mulbench {

// A chart as the text of an SVG file.
using SvgMaker = std::function<std::string(const ChartData&, const ChartSpec&)>;

// One page that needs no other file, no network and no script: the chart of `spec` and the study's own charts
// that have data, each with its table, then the scorecard, the runs with their environment, and the
// citations.
std::string to_html_report(std::span<const Run* const> runs, const ChartSpec& spec, const SvgMaker& draw);

}  // namespace mulbench
