#include "engine/chart/pareto.h"

#include <cmath>

#include "engine/chart/partition.h"
#include "engine/support/lists.h"

namespace mulbench {
namespace {

constexpr size_t kMostFronts = 12;
constexpr size_t kMostNamed = 10;

// The axes that say what is computed and where, rather than how.
std::vector<size_t> problem_axes(const ChartEntries& found) {
  std::vector<size_t> axes;
  for (size_t number = 0; number < found.taken.size(); ++number) {
    const Axis& axis = found.axis(number);
    if (found.taken[number].size() > 1 && axis.applies_when.empty() && axis.name != kStrategyAxis &&
        axis.name != kThreadsAxis && axis.name != kRunAxis) {
      axes.push_back(number);
    }
  }
  return axes;
}

struct Problem {
  const ChartEntry* example = nullptr;
  Curve points;
  std::vector<const ChartSeries*> series;  // of each point
  std::vector<ChartPoint*> drawn;          // with those that do not count in the front
};

std::vector<Problem> problems_of(const ChartEntries& found, const Grouping& grouping,
                                 const std::vector<size_t>& axes, ChartData& chart) {
  Partition partition(found);
  for (const size_t axis : axes) {
    partition.split_by_axis(axis);
  }
  std::vector<Problem> problems(partition.count());
  for (size_t index = 0; index < grouping.groups.size(); ++index) {
    const EntryGroup& group = grouping.groups[index];
    for (size_t member = 0; !group.series.hidden && member < group.entries.size(); ++member) {
      const ChartEntry& entry = found.entries[group.entries[member]];
      Problem& problem = problems[partition.class_of(group.entries[member])];
      problem.example = problem.example == nullptr ? &entry : problem.example;
      problem.drawn.push_back(&chart.series[index].points[member]);
      if (entry.same_platform && entry.origin != Origin::Emulated) {
        problem.points.emplace_back(entry.values.back(), entry.y);
        problem.series.push_back(&group.series);
      }
    }
  }
  std::erase_if(problems, [](const Problem& problem) { return problem.example == nullptr; });
  std::ranges::stable_sort(problems, {}, [](const Problem& problem) { return problem.example->row; });
  return problems;
}

// The edge of what the front beats, from the worst y to the worst x.
Curve steps_through(const Curve& points, const std::vector<size_t>& front, Better x, Better y) {
  const auto worst = [&](auto coordinate, Better better) {
    const auto [least, most] = std::ranges::minmax(points, {}, coordinate);
    return (better == Better::Lower ? most : least).*coordinate;
  };
  Curve steps;
  double level = worst(&Curve::value_type::second, y);
  for (const size_t number : front) {
    steps.emplace_back(points[number].first, level);
    level = steps.emplace_back(points[number]).second;
  }
  steps.emplace_back(worst(&Curve::value_type::first, x), level);
  steps.erase(std::ranges::unique(steps).begin(), steps.end());
  return steps;
}

}  // namespace

std::vector<size_t> pareto_front(const Curve& points, Better x, Better y) {
  const auto cost = [](double value, Better better) { return better == Better::Lower ? value : -value; };
  std::vector<std::tuple<double, double, size_t>> costs;
  for (size_t number = 0; number < points.size(); ++number) {
    if (std::isfinite(points[number].first) && std::isfinite(points[number].second)) {
      costs.emplace_back(cost(points[number].first, x), cost(points[number].second, y), number);
    }
  }
  std::ranges::sort(costs);
  std::vector<size_t> front;
  for (const auto& [x_cost, y_cost, number] : costs) {
    if (front.empty() || y_cost < cost(points[front.back()].second, y) ||
        points[number] == points[front.back()]) {
      front.push_back(number);
    }
  }
  return front;
}

void add_pareto_fronts(const ChartEntries& found, const Grouping& grouping, ChartData& chart) {
  const std::vector<const Metric*> metrics = metrics_of(found.index.study(), found.spec);
  const Better y_better = metrics.front()->better;
  const Better x_better = metrics.back()->better;
  const std::vector<size_t> axes = problem_axes(found);
  const std::vector<Problem> problems = problems_of(found, grouping, axes, chart);
  std::vector<std::string> axis_names;
  std::ranges::transform(axes, std::back_inserter(axis_names),
                         [&](size_t axis) { return axis_in_words(found.index.study(), found.axis(axis)); });
  if (problems.size() > kMostFronts) {
    chart.hints.push_back(
        fmt::format("For a Pareto front, keep the chart to fewer values of {}.", joined(axis_names, " or ")));
    return;
  }
  std::vector<std::string> winners;
  for (const Problem& problem : problems) {
    std::vector<std::string> shared;
    for (const size_t axis : axes) {
      if (const Code code = found.code(*problem.example, axis); code != kAbsent) {
        shared.push_back(value_label(found.index, axis, code));
      }
    }
    for (ChartPoint* point : problem.drawn) {
      point->panel = chart.fronts.size();
    }
    if (problems.size() > 1) {
      chart.panels.push_back(shared.empty() ? "not stated" : joined(shared, ", "));
    }
    const std::vector<size_t> best = pareto_front(problem.points, x_better, y_better);
    chart.fronts.push_back(best.empty() ? Curve() : steps_through(problem.points, best, x_better, y_better));
    for (const size_t number : best) {
      add_once(winners, problem.series[number]->label);
    }
  }
  if (problems.size() > 1) {
    chart.notes.push_back(
        fmt::format("The steps are Pareto fronts, one for each value of {}.", joined(axis_names, " and ")));
  } else if (!winners.empty()) {
    chart.notes.push_back(winners.size() > kMostNamed
                              ? "The steps are the Pareto front."
                              : fmt::format("On the Pareto front: {}.", joined(winners, "; ")));
  }
}

}  // namespace mulbench
