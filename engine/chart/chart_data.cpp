#include "engine/chart/chart_data.h"

#include "engine/chart/across_studies.h"
#include "engine/chart/baseline.h"
#include "engine/chart/chart_fit.h"
#include "engine/chart/chart_kinds.h"
#include "engine/chart/chart_words.h"
#include "engine/chart/claim_chart.h"
#include "engine/chart/crossovers.h"
#include "engine/chart/pareto.h"
#include "engine/chart/second_panel.h"
#include "engine/support/lists.h"

namespace mulbench {
namespace {

class ChartBuilder {
 public:
  ChartBuilder(const RunIndex& index, const ChartSpec& spec)
      : index_(index), spec_(spec), found_(collect_entries(index, spec)) {}

  ChartData build() {
    if (!spec_.baseline.empty()) {
      divide_by_baseline(found_);
    }
    if (spec_.kind == ChartKind::Stacked) {
      keep_first_bars();
    }
    grouping_ = group_entries(found_);
    chart_.folded = !grouping_.folded_axes.empty();
    add_labels(found_, grouping_, chart_);
    if (spec_.kind == ChartKind::Stacked) {
      add_stacks();
    } else {
      add_x_values();
      add_series();
    }
    const bool is_plain = !chart_.folded && spec_.beside.empty();
    // A ratio to another series does not follow the law; one to a thread count is only rescaled.
    const bool keeps_shape = spec_.baseline.size() == (spec_.baseline.contains(kThreadsAxis) ? 1 : 0);
    if (spec_.kind == ChartKind::Lines && spec_.x_axis == kThreadsAxis && chart_.x_is_numeric &&
        keeps_shape && is_plain) {
      add_amdahl_fits(spec_.metric, chart_);
    } else if (spec_.kind == ChartKind::Scatter) {
      add_pareto_fronts(found_, grouping_, chart_);
    }
    if (spec_.kind == ChartKind::Lines && chart_.x_is_numeric && is_plain) {
      add_crossovers(spec_.crossovers, index_.study().metric(spec_.metric).better, chart_);
    }
    add_notes(found_, grouping_, chart_);
    if (!spec_.claim.empty()) {
      add_claim(index_, spec_, chart_);
    }
    return std::move(chart_);
  }

 private:
  [[nodiscard]] Code x_code(uint32_t entry) const {
    return found_.code(found_.entries[entry], found_.x_axis);
  }

  [[nodiscard]] ChartPoint point_of(const ChartEntry& entry) const {
    ChartPoint point{
        .y = entry.y, .confidence = entry.confidence, .origin = entry.origin, .disturbed = entry.disturbed};
    if (found_.is_figure(entry)) {
      const Figure& figure = index_.figure_at(entry.row);
      std::vector<std::string> about{citation_of(index_.study().literature, figure), figure.platform,
                                     figure.note};
      std::erase(about, "");
      point.where = index_.study().arguments_for(figure.point);
      point.source = joined(about, ". ");
    } else {
      const PointPlace place = index_.place_of(entry.row);
      point.position = place.position;
      point.run = place.run;
    }
    return point;
  }

  void add_x_values() {
    const AxisColumn& column = index_.columns()[found_.x_axis];
    std::vector<bool> shown = found_.planned_x;
    for (const ChartEntry& entry : found_.entries) {
      shown[column.codes[entry.row]] = true;
    }
    x_indices_.resize(shown.size());
    chart_.x_values.reserve(column.values.size());
    for (Code code = 1; code < shown.size(); ++code) {
      if (shown[code]) {
        x_indices_[code] = chart_.x_values.size();
        chart_.x_values.push_back(column.value(code));
      }
    }
    const auto is_integer = [](const Value& value) { return std::holds_alternative<int64_t>(value); };
    chart_.x_is_numeric =
        spec_.kind == ChartKind::Scatter ||
        (found_.axis(found_.x_axis).range && std::ranges::all_of(chart_.x_values, is_integer));
    const Axis& axis = found_.axis(found_.x_axis);
    for (Value& value : axis.range ? std::span<Value>() : chart_.x_values) {
      value = axis.name == kRunAxis ? value_label(index_, found_.x_axis, column.code_of(value))
                                    : bare_label(axis, value);
    }
    chart_.ticks_name_series = spec_.kind == ChartKind::Bars && found_.x_axis == found_.series_axis;
  }

  void put_in_order(std::vector<uint32_t>& entries) const {
    const auto by_x = [this](uint32_t entry) { return x_code(entry); };
    if (spec_.kind == ChartKind::HeatMap && chart_.folded) {
      const double sign = index_.study().metric(spec_.metric).better == Better::Lower ? 1 : -1;
      std::ranges::sort(entries, {}, [&](uint32_t entry) {
        return std::pair(x_code(entry), sign * found_.entries[entry].y);
      });
      entries.erase(std::ranges::unique(entries, {}, by_x).begin(), entries.end());
    } else {
      sort_if_needed(entries, by_x);
    }
  }

  void add_series() {
    for (EntryGroup& group : grouping_.groups) {
      put_in_order(group.entries);
      ChartSeries& series = chart_.series.emplace_back(group.series);
      series.points.reserve(group.entries.size());
      for (const uint32_t number : group.entries) {
        const ChartEntry& entry = found_.entries[number];
        ChartPoint& point = series.points.emplace_back(point_of(entry));
        point.x_index = x_indices_[x_code(number)];
        if (spec_.kind == ChartKind::Scatter) {
          point.x = entry.values.back();
        } else {
          point.x = chart_.x_is_numeric
                        ? static_cast<double>(std::get<int64_t>(chart_.x_values[point.x_index]))
                        : static_cast<double>(point.x_index);
        }
      }
    }
  }

  void keep_first_bars() {
    if (found_.entries.size() > kMostBars) {
      chart_.notes.push_back(too_many_bars(found_.entries.size()));
      found_.entries.resize(kMostBars);
    }
  }

  // A bar for each entry, with a paper's under the one of ours that it matches.
  void add_stacks() {
    std::vector<std::tuple<Code, size_t, bool, Code, size_t, uint32_t>> bars;
    for (size_t group = 0; group < grouping_.groups.size(); ++group) {
      for (const uint32_t number : grouping_.groups[group].entries) {
        const ChartEntry& entry = found_.entries[number];
        bars.emplace_back(
            found_.x_axis == found_.series_axis && !spec_.edits.order.empty() ? kAbsent : x_code(number),
            place_in_order(spec_.edits, grouping_.groups[group].series), entry.kind == SeriesKind::Peer,
            found_.code(entry, found_.series_axis), group, number);
      }
    }
    std::ranges::sort(bars);
    for (const Metric* part : metrics_of(index_.study(), spec_)) {
      if (!bars.empty()) {
        chart_.series.push_back(series_called(part->label, chart_.series.size(), spec_));
      }
    }
    chart_.x_is_numeric = false;
    const bool x_varies = found_.x_axis != found_.series_axis && found_.taken[found_.x_axis].size() > 1;
    for (const auto& [x, place, is_peer, code, group, number] : bars) {
      const ChartEntry& entry = found_.entries[number];
      ChartPoint point = point_of(entry);
      point.x_index = chart_.x_values.size();
      point.x = static_cast<double>(point.x_index);
      for (size_t part = 0; part < chart_.series.size(); ++part) {
        point.y = entry.values[part];
        chart_.series[part].points.push_back(point);
      }
      const std::string prefix = x_varies && x != kAbsent ? value_label(index_, found_.x_axis, x) + ": " : "";
      chart_.x_values.emplace_back(prefix + grouping_.groups[group].series.label);
    }
    for (EntryGroup& group : grouping_.groups) {
      chart_.bar_series.push_back(group.series);
    }
  }

  const RunIndex& index_;
  const ChartSpec& spec_;
  ChartEntries found_;
  Grouping grouping_;
  std::vector<size_t> x_indices_;  // for each code of the x axis
  ChartData chart_;
};

}  // namespace

ChartSeries series_called(const std::string& name, size_t colour, const ChartSpec& spec,
                          const std::string& credit, const std::string& label) {
  ChartSeries series{.label = (label.empty() ? name : label) + credit,
                     .colour = colour,
                     .name = name + credit,
                     .credit = credit};
  series.hidden = index_of(spec.hidden, series.name) < spec.hidden.size();
  edit_series(spec.edits, series);
  return series;
}

ChartData build_chart(const RunIndex& index, const ChartSpec& spec) {
  ChartData chart =
      index.is_across_studies() ? build_across_studies(index, spec) : ChartBuilder(index, spec).build();
  if (!spec.beside.empty() && may_have_second_panel(index, spec)) {
    ChartSpec second = spec;
    second.metric = spec.beside;
    add_second_panel(index.study(), spec, ChartBuilder(index, second).build(), chart);
  }
  arrange_series(spec.edits, chart);
  if (std::ranges::any_of(chart.series, [](const ChartSeries& series) {
        return !series.hidden && std::ranges::any_of(series.points, &ChartPoint::disturbed);
      })) {
    chart.notes.push_back(fmt::format(
        "{} marks a disturbed timing: other work had the cores, so it may be far off.", kDisturbedMark));
  }
  return chart;
}

ChartData build_chart(std::span<const Run* const> runs, const ChartSpec& spec) {
  return build_chart(RunIndex(runs), spec);
}

ChartData build_chart(const Run& run, const ChartSpec& spec) {
  return build_chart(std::vector{&run}, spec);
}

}  // namespace mulbench
