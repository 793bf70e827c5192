#include <fmt/core.h>

#include "app/commands/commands.h"
#include "engine/analysis/gate.h"
#include "engine/errors.h"
#include "engine/import/importer.h"

namespace mulbench {
namespace {

std::vector<std::string> metrics_named(const Options& options, const StudyDescription& study) {
  std::vector<std::string> metrics;
  metrics.reserve(options.metrics.size());
  for (const std::string& name : options.metrics) {
    metrics.push_back(study.metric(name).name);
  }
  return metrics;
}

std::vector<std::string> headline_metrics(const StudyDescription& study) {
  std::vector<std::string> metrics;
  for (const Metric& metric : study.metrics) {
    if (metric.headline || &metric == study.metrics.data()) {
      metrics.push_back(metric.name);
    }
  }
  return metrics;
}

void print_comparison(Context& context, const RunComparison& comparison, const Run& first,
                      const Run& second) {
  const auto name = [](const std::string& given, const Run& run, const char* noun) {
    return names_a_file(given) ? given : fmt::format("{} {}", noun, run.header.id);
  };
  context.print(comparison_table(comparison, context.prints_for_people()));
  fmt::print(stderr, "{} against {}: {}.\n", name(context.options.second_run, second, "Run"),
             name(context.options.subject, first, "run"), comparison.summary());
  for (const std::string& axis : comparison.across) {
    fmt::print(stderr, "Compared across {}.\n", axis);
  }
  for (const std::string& warning : comparison.warnings) {
    fmt::print(stderr, "Warning: {}\n", warning);
  }
}

}  // namespace

ExitStatus compare_command(Context& context) {
  const Options& options = context.options;
  const auto run_named = [&](const std::string& name) {
    return names_a_file(name) ? read_exported_run(name) : context.named_run(name);
  };
  const Run first = run_named(options.subject);
  const Run second = run_named(options.second_run);
  const std::vector<std::string> named = metrics_named(options, first.study);
  const Gate gate{options.fail_on, options.threshold, named.empty() ? headline_metrics(first.study) : named};

  std::optional<RunComparison> comparison;
  try {
    comparison = compare_runs(first, second,
                              context.prints_for_people() && !options.all_metrics ? gate.metrics : named);
    print_comparison(context, *comparison, first, second);
  } catch (const UsageError&) {
    if (first.study.id != second.study.id || objections(gate, first, second, nullptr).empty()) {
      throw;
    }
  }
  const std::vector<std::string> failures =
      objections(gate, first, second, comparison ? &*comparison : nullptr);
  for (const std::string& failure : failures) {
    fmt::print(stderr, "Fails on {}\n", failure);
  }
  return failures.empty() ? kSuccess : kFailure;
}

}  // namespace mulbench
