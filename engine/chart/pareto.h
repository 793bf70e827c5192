#pragma once

#include "engine/chart/grouping.h"

namespace mulbench {

// The numbers of the points that no other one matches in both coordinates and beats in one, from the best x
// to the best y. Points that coincide are all kept.
std::vector<size_t> pareto_front(const Curve& points, Better x, Better y);

// Gives a scatter a panel and a front for each problem on it, since a 64-bit kernel does not beat a 256-bit
// one, and notes on them. Hidden series, emulated figures and those from another platform are left out.
void add_pareto_fronts(const ChartEntries& found, const Grouping& grouping, ChartData& chart);

}  // namespace mulbench
