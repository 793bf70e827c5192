// The terms on which a chart sets our code against a peer's.
#pragma once

#include "engine/chart/grouping.h"

namespace mulbench {

// If a peer is shown, notes for each series whether it is constant-time and which instructions it ran on.
void note_terms(const ChartEntries& found, const Grouping& grouping, ChartData& chart);
// The same for a table of a whole run, by strategy.
std::vector<std::string> terms_of(const Run& run);

}  // namespace mulbench
