#include <fmt/format.h>

#include "app/commands/commands.h"
#include "engine/errors.h"

namespace mulbench {

std::vector<Run> named_runs(Context& context) {
  std::vector<Run> runs;
  runs.push_back(context.named_run());
  for (const std::string& name : context.options.chart.overlays) {
    runs.push_back(context.store().load_run(context.store().find_run(name)));
  }
  return runs;
}

ChartSpec chosen_chart(const Context& context, std::span<const Run* const> runs) {
  const Run& run = *runs.front();
  const ChartOptions& options = context.options.chart;
  const ChartSpec usual = default_chart(run);
  ChartSpec spec = options.spec;
  if (spec.metric.empty()) {
    const std::vector<std::string> with_peers = metrics_with_peers(run.study);
    spec.metric = spec.show_peers && !with_peers.empty() ? with_peers.front() : usual.metric;
  }
  spec.x_axis = spec.x_axis.empty() ? usual.x_axis : spec.x_axis;
  spec.series_axis = spec.series_axis.empty() ? usual.series_axis : spec.series_axis;
  spec.baseline = parse_point(run.study, options.baseline);
  spec.kind = options.kind.value_or(run.study.axis(spec.x_axis).range ? ChartKind::Lines : ChartKind::Bars);
  return spec;
}

void export_picture(Context& context, const Run& run, const std::filesystem::path& file) {
  const ChartSpec spec = chosen_chart(context, std::vector{&run});
  const ChartData chart = build_chart(run, spec);
  if (chart.series.empty()) {
    throw InputError(fmt::format("run {} has no {} to draw. {}", run.header.id, chart.y_label,
                                 fmt::join(chart.notes, " ")));
  }
  context.graphics.export_chart(chart, spec, context.options.chart.picture, file);
}

}  // namespace mulbench
