#include "engine/chart/legend.h"

#include <algorithm>

namespace mulbench {

namespace {

// A paper's series has the colour and the marker of ours, which is enough to name it.
bool matches_one_of_ours(const ChartData& chart, const ChartSeries& published) {
  const auto count = [&](SeriesKind kind) {
    return std::ranges::count_if(chart.series, [&](const ChartSeries& other) {
      return other.kind == kind && other.colour == published.colour &&
             (!other.hidden || kind != SeriesKind::Ours);
    });
  };
  return count(SeriesKind::Ours) > 0 && (count(SeriesKind::Published) == 1 ||
                                         std::ranges::any_of(chart.series, [&](const ChartSeries& ours) {
                                           return ours.kind == SeriesKind::Ours && !ours.hidden &&
                                                  ours.label + published.credit == published.label &&
                                                  !chart.ticks_name_series;
                                         }));
}

std::string key_label(const ChartData& chart, const ChartSeries& series, bool leaves_to_ticks) {
  std::string source = series.credit.empty() ? "" : series.credit.substr(2, series.credit.size() - 3);
  const bool is_published = series.kind == SeriesKind::Published;
  const bool ends_in_variant = series.label.ends_with(series.variant_label + series.credit);
  if (is_published && !source.empty() &&
      (matches_one_of_ours(chart, series) || (leaves_to_ticks && series.variant_label.empty()))) {
    return source + ", published";
  }
  if (!leaves_to_ticks || !ends_in_variant) {
    return series.label;
  }
  const char* whose = series.kind == SeriesKind::Peer ? "peers" : "ours";
  if (series.kind == SeriesKind::Imported && series.variant_label.empty() && !source.empty()) {
    return source;
  }
  return (series.variant_label.empty() ? whose : series.variant_label) + series.credit;
}

}  // namespace

std::vector<LegendKey> legend_of(const ChartData& chart, bool in_window) {
  const bool has_variants = std::ranges::any_of(chart.series, [](const ChartSeries& series) {
    return series.kind == SeriesKind::Ours && !series.variant_label.empty();
  });
  const bool leaves_to_ticks = chart.ticks_name_series && (has_variants || !in_window);
  std::vector<LegendKey> keys;
  for (size_t number = 0; number < chart.series.size(); ++number) {
    const ChartSeries& series = chart.series[number];
    if (series.hidden && !in_window) {
      continue;
    }
    const std::string label = key_label(chart, series, leaves_to_ticks);
    const bool is_shared = label != series.label;
    const auto same = is_shared ? std::ranges::find(keys, label, &LegendKey::label) : keys.end();
    LegendKey& key = same != keys.end() ? *same : keys.emplace_back(LegendKey{label, {}, is_shared});
    key.series.push_back(number);
    key.hidden = key.hidden && series.hidden;
  }
  std::ranges::stable_partition(keys, [&](const LegendKey& key) {
    return !key.is_shared || chart.series[key.series.front()].kind == SeriesKind::Ours;
  });
  return keys;
}

}  // namespace mulbench
