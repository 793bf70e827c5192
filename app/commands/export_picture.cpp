#include <fmt/format.h>

#include "app/commands/commands.h"
#include "engine/errors.h"

namespace mulbench {
namespace {

ChartSpec chosen_chart(const Run& run, const ChartOptions& options) {
  const ChartSpec usual = default_chart(run);
  ChartSpec spec = options.spec;
  if (spec.metric.empty()) {
    const std::vector<std::string> with_peers = metrics_with_peers(run.study);
    spec.metric = spec.show_peers && !with_peers.empty() ? with_peers.front() : usual.metric;
  }
  spec.x_axis = spec.x_axis.empty() ? usual.x_axis : spec.x_axis;
  spec.series_axis = spec.series_axis.empty() ? usual.series_axis : spec.series_axis;
  const bool bars = options.bars || (!options.lines && !run.study.axis(spec.x_axis).range);
  spec.baseline = parse_point(run.study, options.baseline);
  spec.kind = bars ? ChartKind::Bars : ChartKind::Lines;
  return spec;
}

}  // namespace

void export_picture(Context& context, const Run& run, const std::filesystem::path& file) {
  const ChartSpec spec = chosen_chart(run, context.options.chart);
  const ChartData chart = build_chart(run, spec);
  if (chart.series.empty()) {
    throw InputError(fmt::format("run {} has no {} to draw. {}", run.header.id, chart.y_label,
                                 fmt::join(chart.notes, " ")));
  }
  context.graphics.export_chart(chart, spec, context.options.chart.picture, file);
}

}  // namespace mulbench
