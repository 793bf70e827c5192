// The chart to draw where the user has not said, or has named one of the study's.
#include "engine/chart/chart_kinds.h"
#include "engine/chart/run_index.h"
#include "engine/support/lists.h"

namespace mulbench {
namespace {

bool has_values(const Run& run, const std::string& metric) {
  return std::ranges::any_of(run.points,
                             [&](const PointResult& result) { return result.find(metric) != nullptr; });
}

// The first that the most runs have values in. Until a point is ok, any metric may yet come.
std::string usual_metric(const RunIndex& index) {
  const std::vector<Metric>& metrics = index.study().metrics;
  const Metric* best = &metrics.front();
  int64_t most = 0;
  for (const Metric& metric : metrics) {
    // Cycles of different clocks compare worse than seconds do.
    if (index.is_across_studies() && metric.name == "time" &&
        std::ranges::all_of(index.runs(), [](const Run* run) { return has_values(*run, "time"); })) {
      return metric.name;
    }
    if (most < std::ssize(index.runs())) {
      const int64_t count = std::ranges::count_if(index.runs(), [&](const Run* run) {
        return has_values(*run, metric.name) ||
               (!index.is_across_studies() && run->tally().pending > 0 && run->tally().ok == 0);
      });
      best = count > most ? &metric : best;
      most = std::max(most, count);
    }
  }
  return best->name;
}

// Among the points that have, or may yet have, a figure.
bool varies(const RunIndex& index, size_t axis) {
  Code seen = kAbsent;
  for (size_t row = 0; row < index.point_count(); ++row) {
    const Code code = index.columns()[axis].codes[row];
    if (code != kAbsent && index.result_at(row).status != Status::Skipped) {
      if (seen != kAbsent && code != seen) {
        return true;
      }
      seen = code;
    }
  }
  return false;
}

const Axis& usual_x_axis(const RunIndex& index) {
  const StudyDescription& study = index.study();
  if (varies(index, index.axis_number(study.size_axis))) {
    return study.axis(study.size_axis);
  }
  for (size_t number = 0; number < study.axes.size(); ++number) {
    const AxisColumn& column = index.columns()[number];
    const Axis& axis = study.axes[number];
    if (axis.name != kStrategyAxis && axis.name != kRunAxis && column.taken.size() > 1 &&
        varies(index, number) &&
        std::ranges::count(std::span(column.codes).first(index.point_count()), kAbsent) == 0) {
      return axis;
    }
  }
  return study.axis(kStrategyAxis);
}

// Timed strategies can be so far apart at one x that the slow ones, or the fast ones, would lie on zero.
bool needs_log_scale(const RunIndex& index, const std::string& metric, const Axis& x_axis) {
  constexpr double kWidestSpread = 50;
  constexpr size_t kMostRows = 2000;
  std::map<Code, Interval> spreads;
  const AxisColumn& column = index.columns()[index.axis_number(x_axis.name)];
  for (size_t row = 0; row < std::min<size_t>(index.point_count(), kMostRows); ++row) {
    if (const Measurement* figure = index.result_at(row).find(metric);
        figure != nullptr && figure->origin == Origin::Measured) {
      Interval& spread =
          spreads.try_emplace(column.codes[row], Interval{figure->value, figure->value}).first->second;
      spread = {std::min(spread.low, figure->value), std::max(spread.high, figure->value)};
    }
  }
  return std::ranges::any_of(spreads, [](const auto& each) {
    return each.second.low > 0 && each.second.high > kWidestSpread * each.second.low;
  });
}

const ChartPreset* first_preset(const StudyDescription& study, ChartKind kind) {
  const auto found = std::ranges::find(study.charts, kind, &ChartPreset::kind);
  return found == study.charts.end() ? nullptr : &*found;
}

// One of the study's trade-offs, or else the first metric in another unit.
std::string usual_x_metric(const RunIndex& index, const Metric& metric) {
  const ChartPreset* preset = first_preset(index.study(), ChartKind::Scatter);
  if (preset != nullptr && preset->x_metric != metric.name) {
    return preset->x_metric;
  }
  const auto other = std::ranges::find_if(index.study().metrics, [&](const Metric& each) {
    return each.unit != metric.unit && has_values(*index.runs().front(), each.name);
  });
  return other != index.study().metrics.end() ? other->name : index.study().metrics.back().name;
}

// The baseline stays too, and so do a user's own code and imported numbers.
void keep_to_strategies(const RunIndex& index, std::vector<Value> kept, ChartSpec& spec) {
  const AxisColumn& column = index.columns()[index.axis_number(kStrategyAxis)];
  const Axis& axis = index.study().axis(kStrategyAxis);
  bool has_any = false;
  bool has_others = false;
  for (const Code code : column.taken) {
    const Value& value = column.value(code);
    const std::string name = to_string(value);
    const bool is_own_code = std::ranges::any_of(index.runs(), [&](const Run* run) {
      return std::ranges::count(run->sweep.code, name, &UserCode::strategy) > 0;
    });
    if (index_of(kept, value) < kept.size()) {
      has_any = true;
    } else if (is_own_code || !axis.accepts(value) || includes(spec.baseline, {{kStrategyAxis, value}})) {
      kept.push_back(value);
    } else {
      has_others = true;
    }
  }
  if (has_any && has_others) {
    spec.only[kStrategyAxis] = std::move(kept);
  }
}

}  // namespace

ChartSpec default_chart(const RunIndex& index) {
  const Axis& x_axis = usual_x_axis(index);
  const bool across = index.is_across_studies();
  const std::string metric = usual_metric(index);
  return {metric, x_axis.name, kStrategyAxis, x_axis.range && !across ? ChartKind::Lines : ChartKind::Bars,
          across || needs_log_scale(index, metric, x_axis)};
}

ChartSpec default_chart(std::span<const Run* const> runs) {
  return default_chart(RunIndex(runs));
}

ChartSpec default_chart(const Run& run) {
  return default_chart(std::vector{&run});
}

ChartSpec chart_of(const RunIndex& index, const ChartPreset& preset) {
  ChartSpec spec = default_chart(index);
  spec.metric = preset.metric.empty() ? spec.metric : preset.metric;
  const bool needs_x = traits_of(preset.kind).has_x_axis;
  if (!preset.x_axis.empty() &&
      (needs_x || !index.columns()[index.axis_number(preset.x_axis)].taken.empty())) {
    spec.x_axis = preset.x_axis;
  }
  spec.series_axis = preset.series_axis.empty() ? spec.series_axis : preset.series_axis;
  // Lines are also what a preset has that leaves the kind unsaid.
  const bool joins_names = preset.kind == ChartKind::Lines && !index.study().axis(spec.x_axis).range;
  spec.kind = joins_names ? ChartKind::Bars : preset.kind;
  spec.log_scale = preset.log_scale;
  spec.show_peers = preset.show_peers;
  spec.baseline = preset.baseline;
  spec.x_metric = preset.x_metric;
  spec.parts = preset.parts;
  spec.crossovers = preset.crossovers;
  spec.beside = preset.beside;

  // Along x the user's own values stay, unless they would put other problems on a scatter or in stacks.
  const bool shows_x = needs_x || !index.study().axis(spec.x_axis).applies_when.empty();
  Condition kept = preset.only;
  kept.merge(Condition(preset.sweep));
  for (const auto& [name, values] : kept) {
    if (name == kStrategyAxis) {
      keep_to_strategies(index, values, spec);
    }
    if (name == kStrategyAxis || name == spec.series_axis || (shows_x && name == spec.x_axis)) {
      continue;
    }
    const AxisColumn& column = index.columns()[index.axis_number(name)];
    std::vector<Value> covered;
    std::ranges::copy_if(values, std::back_inserter(covered), [&](const Value& value) {
      return std::ranges::binary_search(column.taken, column.code_of(value));
    });
    if (!covered.empty() && covered.size() < column.taken.size()) {
      spec.only[name] = covered;
    }
  }
  return spec;
}

ChartSpec chart_of(const Run& run, const ChartPreset& preset) {
  return chart_of(RunIndex(std::vector{&run}), preset);
}

void complete_chart(const RunIndex& index, ChartSpec& spec) {
  const StudyDescription& study = index.study();
  const Metric& metric = study.metric(spec.metric);
  if (spec.kind == ChartKind::Scatter && spec.x_metric.empty()) {
    spec.x_metric = usual_x_metric(index, metric);
  }
  // One axis against itself would fill only the diagonal.
  if (spec.kind == ChartKind::HeatMap && spec.x_axis == spec.series_axis) {
    spec.x_axis = std::ranges::max_element(study.axes, {}, [&](const Axis& axis) {
                    return axis.name == spec.series_axis
                               ? 0
                               : index.columns()[index.axis_number(axis.name)].taken.size() *
                                     (axis.applies_when.empty() ? 1 : 0);
                  })->name;
  }
  if (spec.kind == ChartKind::Stacked && spec.parts.empty()) {
    const ChartPreset* preset = first_preset(study, ChartKind::Stacked);
    spec.parts = preset != nullptr ? preset->parts : std::vector{metric.name};
  }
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
