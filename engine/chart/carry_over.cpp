#include "engine/chart/carry_over.h"

#include <algorithm>

namespace mulbench {

bool has_value(const RunIndex& runs, const std::string& axis, const Value& value) {
  if (std::ranges::count(runs.study().axes, axis, &Axis::name) == 0) {
    return false;
  }
  const AxisColumn& column = runs.columns()[runs.axis_number(axis)];
  return std::ranges::binary_search(column.taken, column.code_of(value));
}

ChartSpec carried_over(ChartSpec wanted, const ChartSpec& was_usual, const ChartSpec& usual,
                       const RunIndex& runs) {
  wanted.metric = usual.metric != was_usual.metric ? usual.metric : wanted.metric;
  if (usual.x_axis != was_usual.x_axis) {
    wanted.x_axis = usual.x_axis;
    wanted.series_axis = usual.series_axis;
    wanted.kind = usual.kind;
  }
  std::erase_if(wanted.baseline, [&](const auto& each) { return !has_value(runs, each.first, each.second); });
  for (auto& clause : wanted.only) {
    std::erase_if(clause.second, [&](const Value& value) { return !has_value(runs, clause.first, value); });
  }
  std::erase_if(wanted.only, [](const auto& clause) { return clause.second.empty(); });
  wanted.claim.clear();
  wanted.x_range = wanted.y_range = std::nullopt;
  return wanted;
}

}  // namespace mulbench
