#include "engine/chart/second_panel.h"

#include <algorithm>

#include "engine/chart/chart_words.h"
#include "engine/support/lists.h"

namespace mulbench {

namespace {

// Gives both charts every x that either has.
void share_x_values(ChartData& first, ChartData& second) {
  std::vector<Value> all = first.x_values;
  const std::set<Value> known(all.begin(), all.end());
  std::ranges::copy_if(second.x_values, std::back_inserter(all),
                       [&](const Value& value) { return !known.contains(value); });
  if (first.x_is_numeric) {
    std::ranges::sort(all);
  }
  std::map<Value, size_t> places;
  for (const Value& value : all) {
    places.emplace(value, places.size());
  }
  for (ChartData* chart : {&first, &second}) {
    for (ChartSeries& series : chart->series) {
      for (ChartPoint& point : series.points) {
        point.x_index = places.at(chart->x_values[point.x_index]);
        point.x = chart->x_is_numeric ? point.x : static_cast<double>(point.x_index);
      }
    }
  }
  first.x_values = std::move(all);
}

}  // namespace

bool may_have_second_panel(const RunIndex& index, const ChartSpec& spec) {
  return !index.is_across_studies() && (spec.kind == ChartKind::Lines || spec.kind == ChartKind::Bars) &&
         spec.beside != spec.metric &&
         index.study().metric(spec.beside).unit == index.study().metric(spec.metric).unit;
}

void add_second_panel(const StudyDescription& study, const ChartSpec& spec, ChartData second,
                      ChartData& chart) {
  const Metric& left = study.metric(spec.metric);
  const Metric& right = study.metric(spec.beside);
  share_x_values(chart, second);
  for (ChartSeries& series : second.series) {
    for (ChartPoint& point : series.points) {
      point.panel = 1;
    }
    if (const auto same = std::ranges::find(chart.series, series.name, &ChartSeries::name);
        same != chart.series.end()) {
      std::ranges::move(series.points, std::back_inserter(same->points));
    } else {
      chart.series.push_back(std::move(series));
    }
  }
  std::ranges::stable_sort(chart.series, {}, &ChartSeries::kind);
  for (const std::string& note : second.notes) {
    add_once(chart.notes, note);
  }
  for (const std::string& paper : second.papers) {
    add_once(chart.papers, paper);
  }
  chart.hints.clear();
  chart.title = fmt::format("{}: {} and {}", study.title, left.label, right.label);
  chart.panels = {left.label, right.label};
  chart.panels_share_scales = true;
  for (const Metric* metric : {&left, &right}) {
    chart.notes.push_back(
        fmt::format("{}: {}{}", metric->label, metric->summary, metric->summary.ends_with('.') ? "" : "."));
  }
  if (spec.baseline.empty()) {
    chart.y_label = label_with_unit(right.label.size() < left.label.size() ? right : left);
  }
}

}  // namespace mulbench
