#include "engine/chart/chart_data.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/chart/chart_entries.h"
#include "engine/chart/chart_fit.h"
#include "engine/lists.h"
#include "engine/run_export.h"

namespace mulbench {
namespace {

bool ends_with_word(const std::string& text, std::string_view word) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  return std::ranges::equal(text.substr(text.rfind(' ') + 1), word, {}, lower, lower);
}

// A name explains itself. A number, or an option such as "on", needs its axis.
std::string value_label(const Axis& axis, const Value& value) {
  return axis.range || !axis.applies_when.empty() ? fmt::format("{}={}", axis.name, to_string(value))
                                                  : to_string(value);
}

class ChartBuilder {
 public:
  ChartBuilder(const Run& run, const ChartSpec& spec)
      : run_(run),
        study_(run.study),
        spec_(spec),
        metric_(study_.metric(spec.metric)),
        x_axis_(study_.axis(spec.x_axis)),
        series_axis_(study_.axis(spec.series_axis)),
        usual_origin_(common_origin(run, spec.metric)),
        values_(values_by_axis(run)),
        found_(collect_entries(run, spec)) {}

  ChartData build() {
    add_labels();
    add_x_values();
    add_series();
    // A ratio to another series does not follow the law; one to a thread count is only rescaled.
    const bool keeps_shape = spec_.baseline.size() == (spec_.baseline.contains(kThreadsAxis) ? 1 : 0);
    if (x_axis_.name == kThreadsAxis && chart_.x_is_numeric && keeps_shape) {
      add_amdahl_fits(metric_.name, chart_);
    }
    add_omissions();
    return std::move(chart_);
  }

 private:
  // An axis at its one default says nothing, unless it is among those that set the scene.
  [[nodiscard]] bool is_unremarkable(const Axis& axis) const {
    return (axis.range || !axis.applies_when.empty()) && axis.name != study_.size_axis &&
           values_.at(axis.name) == axis.defaults;
  }

  void add_labels() {
    chart_.title = fmt::format("{}: {}", study_.title, metric_.label);
    chart_.x_label = x_axis_.label;
    chart_.unit = metric_.unit;
    const bool unit_is_plain = metric_.unit.empty() || ends_with_word(metric_.label, metric_.unit);
    chart_.y_label = unit_is_plain ? metric_.label : fmt::format("{} ({})", metric_.label, metric_.unit);
    if (!spec_.baseline.empty()) {
      chart_.unit = "times";
      chart_.y_label = fmt::format("{}, relative to {}", metric_.label, study_.arguments_for(spec_.baseline));
    }
    std::vector<std::string> fixed;
    for (const Axis& axis : study_.axes) {
      if (values_[axis.name].size() == 1 && !names_series(axis) && &axis != &x_axis_ &&
          !is_unremarkable(axis)) {
        fixed.push_back(value_label(axis, values_[axis.name].front()));
      }
    }
    if (usual_origin_) {
      fixed.push_back(fmt::format("ours {}", to_string(*usual_origin_)));
    }
    fixed.emplace_back(metric_.better == Better::Lower ? "lower is better" : "higher is better");
    chart_.subtitle = joined(fixed, " · ");
  }

  // Whether series are told apart by the axis. The paper's strategies may be others than the one that was
  // run, and a strategy's parameter belongs with its name.
  [[nodiscard]] bool names_series(const Axis& axis) const {
    const bool is_parameter =
        axis.applies_when.contains(kStrategyAxis) && (axis.range || !is_unremarkable(axis));
    return &axis != &x_axis_ && (&axis == &series_axis_ || axis.name == kStrategyAxis ||
                                 values_.at(axis.name).size() > 1 || is_parameter);
  }

  void add_x_values() {
    std::set<Value> values(values_[x_axis_.name].begin(), values_[x_axis_.name].end());
    for (const ChartEntry& entry : found_.entries) {
      values.insert(entry.point.at(x_axis_.name));
    }
    chart_.x_is_numeric = x_axis_.range.has_value();
    chart_.x_values = x_axis_.in_order(values);
    std::map<Value, size_t> indices;
    for (const Value& value : chart_.x_values) {
      indices.emplace(value, indices.size());
    }
    for (ChartEntry& entry : found_.entries) {
      const Value& value = entry.point.at(x_axis_.name);
      entry.drawn.x_index = indices.at(value);
      entry.drawn.x = chart_.x_is_numeric ? static_cast<double>(std::get<int64_t>(value))
                                          : static_cast<double>(entry.drawn.x_index);
    }
  }

  [[nodiscard]] size_t colour_of(const ChartEntry& entry) const {
    if (entry.kind == SeriesKind::Peer) {
      std::vector<std::string> peers;
      for (const Figure& figure : study_.literature.figures) {
        add_once(peers, figure.peer);
      }
      std::erase(peers, "");
      return index_of(peers, entry.owner);
    }
    const auto value = entry.point.find(series_axis_.name);
    if (value == entry.point.end()) {
      return values_.at(series_axis_.name).size();
    }
    if (series_axis_.range) {
      return index_of(values_.at(series_axis_.name), value->second);
    }
    return std::ranges::find(series_axis_.choices, to_string(value->second), &Choice::name) -
           series_axis_.choices.begin();
  }

  [[nodiscard]] std::string label_of(const ChartEntry& entry) const {
    std::vector<std::string> parts;
    const bool is_peer = entry.kind == SeriesKind::Peer;
    const auto add_value = [&](const Axis& axis) {
      if (entry.point.contains(axis.name) && !(is_peer && axis.name == kStrategyAxis)) {
        add_once(parts, value_label(axis, entry.point.at(axis.name)));
      }
    };
    if (is_peer) {
      parts.push_back(entry.owner);
    }
    add_value(series_axis_);
    for (const Axis& axis : study_.axes) {
      if (names_series(axis) ||
          (entry.kind != SeriesKind::Ours && !axis.applies_when.empty() && &axis != &x_axis_)) {
        add_value(axis);
      }
    }
    const std::string label = parts.empty() ? metric_.label : joined(parts, ", ");
    if (entry.kind == SeriesKind::Published) {
      return fmt::format("{} ({})", label, entry.owner);
    }
    return entry.drawn.origin == usual_origin_ ? label
                                               : fmt::format("{} ({})", label, to_string(entry.drawn.origin));
  }

  // The same values of the other axes get the same variant in every colour, unless that colour has it
  // already.
  size_t variant_of(const ChartEntry& entry) {
    Point others = entry.point;
    std::erase_if(others, [this](const auto& coordinate) {
      const Axis& axis = study_.axis(coordinate.first);
      return &axis == &x_axis_ || &axis == &series_axis_ || values_.at(axis.name).size() < 2 ||
             axis.applies_when.contains(series_axis_.name);
    });
    if (entry.kind == SeriesKind::Peer) {
      others.erase(kStrategyAxis);
    }
    add_once(variants_, others);
    size_t variant = index_of(variants_, others);
    while (!styles_taken_.emplace(entry.kind, colour_of(entry), variant).second) {
      ++variant;
    }
    return variant;
  }

  void add_series() {
    std::map<std::string, size_t> by_label;
    for (ChartEntry& entry : found_.entries) {
      const auto [found, is_new] = by_label.emplace(label_of(entry), chart_.series.size());
      if (is_new) {
        chart_.series.push_back({found->first, entry.kind, colour_of(entry), variant_of(entry), {}});
      }
      chart_.series[found->second].points.push_back(std::move(entry.drawn));
    }
    for (ChartSeries& series : chart_.series) {
      std::ranges::stable_sort(series.points, {}, &ChartPoint::x);
    }
    std::ranges::stable_sort(chart_.series, {},
                             [](const ChartSeries& series) { return std::pair(series.kind, series.colour); });
  }

  void add_omissions() {
    for (const SeriesKind kind : {SeriesKind::Published, SeriesKind::Peer}) {
      const char* name = kind == SeriesKind::Published ? "Published" : "Peers";
      if (!found_.sources[kind].empty()) {
        chart_.notes.push_back(fmt::format("{}: {}.", name, joined(found_.sources[kind], "; ")));
      } else if (kind == SeriesKind::Published && found_.has_other_platform) {
        chart_.notes.emplace_back("Published: from another platform, so shown only relative to a baseline.");
      } else if (!found_.other_metrics[kind].empty()) {
        chart_.notes.push_back(fmt::format("{}: nothing for these points in {}; there are figures in {}.",
                                           name, metric_.name, joined(found_.other_metrics[kind], ", ")));
      }
    }
    const Tally tally = run_.tally();
    std::vector<std::string> missing;
    for (const auto& [count, why] : std::initializer_list<std::pair<int64_t, std::string>>{
             {tally.skipped, "skipped"},
             {tally.wrong, "wrong"},
             {tally.failed, "failed"},
             {found_.off_axis, "with no " + x_axis_.name},
             {found_.without_baseline, "with no baseline"}}) {
      if (count > 0) {
        missing.push_back(fmt::format("{} {}", count, why));
      }
    }
    if (!missing.empty()) {
      chart_.notes.push_back(fmt::format("Points not shown: {}.", joined(missing, ", ")));
    }
  }

  const Run& run_;
  const StudyDescription& study_;
  const ChartSpec& spec_;
  const Metric& metric_;
  const Axis& x_axis_;
  const Axis& series_axis_;
  std::optional<Origin> usual_origin_;
  Condition values_;
  ChartEntries found_;
  std::vector<Point> variants_;
  std::set<std::tuple<SeriesKind, size_t, size_t>> styles_taken_;
  ChartData chart_;
};

}  // namespace

ChartSpec default_chart(const Run& run) {
  const StudyDescription& study = run.study;
  ChartSpec spec{study.metrics.front().name, study.size_axis, kStrategyAxis};
  if (run.values_of(study.axis(study.size_axis)).size() > 1) {
    return spec;
  }
  const auto varying = std::ranges::find_if(study.axes, [&](const Axis& axis) {
    return axis.name != kStrategyAxis && run.values_of(axis).size() > 1 &&
           std::ranges::all_of(run.points,
                               [&](const PointResult& result) { return result.point.contains(axis.name); });
  });
  const Axis& x_axis = varying != study.axes.end() ? *varying : study.axis(kStrategyAxis);
  spec.x_axis = x_axis.name;
  spec.kind = x_axis.range ? ChartKind::Lines : ChartKind::Bars;
  return spec;
}

ChartData build_chart(const Run& run, const ChartSpec& spec) {
  return ChartBuilder(run, spec).build();
}

ChartSpec default_chart(std::span<const Run* const> runs) {
  return default_chart(*runs.front());
}

ChartSpec chart_of(const Run& run, const ChartPreset& preset) {
  ChartSpec spec = default_chart(run);
  spec.metric = preset.metric.empty() ? spec.metric : preset.metric;
  spec.x_axis = preset.x_axis.empty() ? spec.x_axis : preset.x_axis;
  spec.series_axis = preset.series_axis.empty() ? spec.series_axis : preset.series_axis;
  spec.kind = preset.kind == ChartKind::Lines ? ChartKind::Lines : ChartKind::Bars;
  spec.baseline = preset.baseline;
  spec.log_scale = preset.log_scale;
  spec.show_peers = preset.show_peers;
  return spec;
}

ChartData build_chart(std::span<const Run* const> runs, const ChartSpec& spec) {
  return build_chart(*runs.front(), spec);
}

std::vector<std::string> metrics_with_peers(const StudyDescription& study) {
  std::vector<std::string> metrics;
  for (const Metric& metric : study.metrics) {
    if (std::ranges::any_of(study.literature.figures, [&](const Figure& figure) {
          return !figure.peer.empty() && figure.metric == metric.name;
        })) {
      metrics.push_back(metric.name);
    }
  }
  return metrics;
}

}  // namespace mulbench
