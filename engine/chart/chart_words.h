// A chart's title, axis labels and notes.
#pragma once

#include "engine/chart/grouping.h"

namespace mulbench {

inline constexpr const char* kEmulatedNote =
    "Emulated figures come from a GPU kernel run on a CPU, and say nothing about a GPU.";

// "Time (s)", or "Body cycles" where the label says the unit already.
std::string label_with_unit(const Metric& metric);
// "lower is better"
std::string direction_of(const Metric& metric);

void add_labels(const ChartEntries& found, const Grouping& grouping, ChartData& chart);
// The runs, the citations of the series that are not hidden, and what was left out.
void add_notes(const ChartEntries& found, const Grouping& grouping, ChartData& chart);

// The paper or the peer, with the table.
std::string citation_of(const Literature& literature, const Figure& figure);

}  // namespace mulbench
