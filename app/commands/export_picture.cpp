#include <algorithm>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "engine/analysis/paper_charts.h"
#include "engine/analysis/scorecard.h"
#include "engine/chart/chart_arguments.h"
#include "engine/chart/claim_chart.h"
#include "engine/chart/second_panel.h"
#include "engine/errors.h"
#include "engine/files.h"
#include "engine/suggest.h"

namespace mulbench {
namespace {

// A named chart draws what the run has, which may not be what its name promises.
void note_missing_points(const Run& run, const ChartPreset& preset) {
  std::string arguments;
  bool lacks = false;
  for (const auto& [name, wanted] : preset.sweep) {
    const Axis& axis = run.study.axis(name);
    const std::vector<Value> taken = run.values_of(axis);
    arguments += fmt::format(" {}={}", name, format_values(wanted));
    lacks = lacks || (!axis.range && std::ranges::find_first_of(taken, wanted) == taken.end()) ||
            std::ranges::any_of(preset.baseline, [&](const auto& base) {
              return base.first == axis.name && std::ranges::count(taken, base.second) == 0;
            });
  }
  if (lacks) {
    fmt::print(stderr, "Note: run {} lacks points that this chart is for. `mulbench run {}{}` has them.\n",
               run.header.id, run.study.id, arguments);
  }
}

ChartSpec starting_chart(const RunIndex& index, const ChartOptions& options) {
  const StudyDescription& study = index.study();
  if (!options.spec.claim.empty()) {
    return chart_of_claim(claim_named(study, options.spec.claim), *index.runs().front());
  }
  if (index.runs().front()->header.uuid.empty() && study.charts.size() == 1) {
    return chart_of_table(index);  // a paper's table, which was never stored
  }
  if (options.preset.empty()) {
    ChartSpec spec = default_chart(index);
    std::vector<std::string> with_peers = metrics_with_peers(study);
    std::erase_if(with_peers, [&](const std::string& metric) {
      return std::ranges::none_of(index.runs().front()->points,
                                  [&](const PointResult& result) { return result.find(metric) != nullptr; });
    });
    if (options.show_peers == true && !with_peers.empty()) {
      spec.metric = with_peers.front();
    }
    return spec;
  }
  const ChartPreset& preset = study.chart(options.preset);
  note_missing_points(*index.runs().front(), preset);
  return chart_of(index, preset);
}

void choose_kind(const RunIndex& index, const ChartOptions& options, ChartSpec& spec) {
  if (!options.spec.parts.empty()) {
    spec.kind = ChartKind::Stacked;
    spec.parts = options.spec.parts;
  } else if (!options.spec.x_metric.empty()) {
    spec.kind = ChartKind::Scatter;
    spec.x_metric = options.spec.x_metric;
  } else if (options.kind) {
    spec.kind = *options.kind;
  } else if (options.preset.empty() && !options.spec.x_axis.empty() && !index.is_across_studies()) {
    spec.kind = index.study().axis(spec.x_axis).range ? ChartKind::Lines : ChartKind::Bars;
  }
  if (index.is_across_studies() && spec.kind != ChartKind::Bars) {
    throw UsageError("runs of different studies can only be drawn as bars");
  }
}

Point parse_baseline(const RunIndex& index, std::span<const std::string> arguments) {
  Point baseline;
  for (const auto& [axis, values] : parse_condition(index, arguments)) {
    if (values.size() != 1) {
      throw UsageError(fmt::format("a baseline is one point, so {} takes one value", axis));
    }
    baseline[axis] = values.front();
  }
  return baseline;
}

ChartSpec chart_from(const RunIndex& index, const ChartOptions& options) {
  ChartSpec spec = starting_chart(index, options);
  for (const auto name :
       {&ChartSpec::metric, &ChartSpec::x_axis, &ChartSpec::series_axis, &ChartSpec::beside}) {
    spec.*name = (options.spec.*name).empty() ? spec.*name : options.spec.*name;
  }
  choose_kind(index, options, spec);
  complete_chart(index, spec);
  if (!options.spec.beside.empty() && !may_have_second_panel(index, spec)) {
    throw UsageError("--beside takes another metric in the same unit, for lines or bars of one study");
  }
  spec.log_scale = options.log_scale.value_or(spec.log_scale);
  spec.show_peers = options.show_peers.value_or(spec.show_peers);
  spec.show_published = spec.show_published && options.spec.show_published;
  spec.x_range = options.spec.x_range;
  spec.y_range = options.spec.y_range;
  if (!options.baseline.empty()) {
    spec.baseline = parse_baseline(index, options.baseline);
  }
  for (const auto& [axis, values] : parse_condition(index, options.only)) {
    spec.only[axis] = values;
  }
  if (!options.spec.crossovers.empty()) {
    series_named(build_chart(index, spec), options.spec.crossovers);  // which refuses an unknown name
    spec.crossovers = options.spec.crossovers;
  }
  std::vector<std::string> usual_order = std::move(spec.edits.order);
  spec.edits = options.spec.edits;
  spec.edits.order = std::move(usual_order);
  parse_series_edits(build_chart(index, spec), options.series, spec.edits);
  if (!options.spec.hidden.empty()) {
    spec.hidden = series_named(build_chart(index, spec), options.spec.hidden);
  }
  return spec;
}

}  // namespace

std::vector<Run> named_runs(Context& context) {
  std::vector<Run> runs;
  const auto add = [&](Run run) {
    check_may_write(context.options.output, context.inputs(run.sweep));
    runs.push_back(context.exported(std::move(run)));
  };
  std::optional<Run> published = named_published_run(context);
  add(published ? std::move(*published) : context.named_run());
  for (const std::string& name : context.options.chart.overlays) {
    const int64_t id = context.store().find_run(name);
    if (std::ranges::none_of(runs, [&](const Run& run) { return run.header.id == id; })) {
      add(context.store().load_run(id));
    }
  }
  return runs;
}

ChartSpec chosen_chart(const Context& context, std::span<const Run* const> runs) {
  return chart_from(RunIndex(runs), context.options.chart);
}

void export_picture(Context& context, std::span<const Run* const> runs, const std::filesystem::path& file) {
  const RunIndex index(runs);
  const ChartSpec spec = chart_from(index, context.options.chart);
  const ChartData chart = build_chart(index, spec);
  print_notes(chart.hints);
  if (chart.series.empty()) {
    throw InputError(fmt::format("run {} has no {} to draw. {}", runs.front()->header.id, chart.y_label,
                                 fmt::join(chart.notes, " ")));
  }
  if (std::ranges::all_of(chart.series, &ChartSeries::hidden)) {
    throw UsageError("--hide leaves no series to draw");
  }
  context.graphics.export_chart(chart, spec, context.options.chart.picture, file);
}

}  // namespace mulbench
