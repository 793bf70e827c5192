#include "engine/analysis/compare.h"

#include <fmt/core.h>

#include "app/commands/commands.h"

namespace mulbench {

ExitStatus compare_command(Context& context) {
  const Options& options = context.options;
  const Run first = context.named_run();
  const Run second = context.store().load_run(context.store().find_run(options.second_run));
  std::vector<std::string> metrics;
  metrics.reserve(options.metrics.size());
  for (const std::string& name : options.metrics) {
    metrics.push_back(first.study.metric(name).name);
  }
  if (metrics.empty() && context.prints_for_people() && !options.all_metrics) {
    for (const Metric& metric : first.study.metrics) {
      if (metric.headline) {
        metrics.push_back(metric.name);
      }
    }
  }
  const RunComparison comparison = compare_runs(first, second, metrics);
  context.print(comparison_table(comparison, context.prints_for_people()));
  fmt::print(stderr, "Run {} against run {}: {}.\n", second.header.id, first.header.id, comparison.summary());
  for (const std::string& axis : comparison.across) {
    fmt::print(stderr, "Compared across {}.\n", axis);
  }
  for (const std::string& warning : comparison.warnings) {
    fmt::print(stderr, "Warning: {}\n", warning);
  }
  return kSuccess;
}

}  // namespace mulbench
