#include <fmt/format.h>

#include "app/commands/commands.h"
#include "engine/suggest.h"

namespace mulbench {
namespace {

Table study_rows(const Catalog& catalog) {
  Table table{{"study", "papers", "summary"}};
  for (const StudyDescription& study : catalog.studies) {
    table.rows.push_back({study.id,
                          fmt::format("{}", fmt::join(names_of(study.literature.papers, &Paper::id), " ")),
                          study.summary});
  }
  return table;
}

std::string text_of(const Condition& condition) {
  std::vector<std::string> clauses;
  for (const auto& [name, values] : condition) {
    clauses.push_back(name + "=" + format_values(values));
  }
  return fmt::format("{}", fmt::join(clauses, " "));
}

std::string summary_of(const Axis& axis) {
  return axis.applies_when.empty()
             ? axis.summary
             : fmt::format("{} (only with {})", axis.summary, text_of(axis.applies_when));
}

std::string defaults_of(const Axis& axis) {
  const bool all = axis.defaults.size() > 1 && axis.defaults.size() == axis.choices.size();
  std::string text = "Default: " + (all ? "all" : format_values(axis.defaults));
  for (const auto& [when, values] : axis.defaults_when) {
    text += fmt::format("\n  With {} the default is {}", text_of(when), format_values(values));
  }
  return text;
}

std::string better_of(const Metric& metric) {
  return metric.better == Better::Lower ? "lower" : "higher";
}

std::string summary_of(const ChartPreset& chart) {
  return chart.sweep.empty() ? chart.label : fmt::format("{} (run {})", chart.label, text_of(chart.sweep));
}

std::string suffixes_of(const StudyDescription& study) {
  return fmt::format("{}", fmt::join(study.code_suffixes, ", "));
}

// One table for programs, with a row for each axis, named value, metric and chart, and one for own code.
Table description_rows(const StudyDescription& study) {
  Table table{{"kind", "name", "axis", "values", "default", "unit", "better", "summary"}};
  for (const Axis& axis : study.axes) {
    table.rows.push_back(
        {"axis", axis.name, {}, axis.valid_values(), format_values(axis.defaults), {}, {}, summary_of(axis)});
    for (const Choice& choice : axis.choices) {
      table.rows.push_back({"value", choice.name, axis.name, {}, {}, {}, {}, choice.summary});
    }
  }
  for (const Metric& metric : study.metrics) {
    table.rows.push_back({"metric", metric.name, {}, {}, {}, metric.unit, better_of(metric), metric.summary});
  }
  for (const ChartPreset& chart : study.charts) {
    table.rows.push_back({"chart", chart.name, {}, {}, {}, {}, {}, summary_of(chart)});
  }
  if (!study.code_suffixes.empty()) {
    table.rows.push_back({"code",
                          "kernel",
                          kStrategyAxis,
                          suffixes_of(study),
                          {},
                          {},
                          {},
                          "Your own code, with --kernel FILE"});
  }
  return table;
}

std::string description_text(const StudyDescription& study) {
  std::string text = fmt::format("{}: {}\n", study.id, study.summary);
  for (const Axis& axis : study.axes) {
    text += fmt::format("\n{}: {}. {}\n", axis.name, summary_of(axis), defaults_of(axis));
    if (axis.range) {
      text += fmt::format("  {}\n", axis.valid_values());
    }
    for (const Choice& choice : axis.choices) {
      text += fmt::format("  {:<16} {}\n", choice.name, choice.summary);
    }
    if (!axis.hex_lengths().empty()) {
      text += fmt::format("  {:<16} Your own number in hex, of {} bits\n", "0x...", axis.hex_lengths());
    }
    if (axis.name == kStrategyAxis && !study.code_suffixes.empty()) {
      text += fmt::format("  {:<16} Your own code: {}\n", "--kernel FILE", suffixes_of(study));
    }
  }
  Table metrics{{"metric", "unit", "better", "summary"}};
  for (const Metric& metric : study.metrics) {
    metrics.rows.push_back({metric.name, metric.unit, better_of(metric), metric.summary});
  }
  text += "\n" + to_text(metrics);
  if (!study.charts.empty()) {
    Table charts{{"chart", "summary"}};
    for (const ChartPreset& chart : study.charts) {
      charts.rows.push_back({chart.name, summary_of(chart)});
    }
    text += "\n" + to_text(charts);
  }
  for (const Paper& paper : study.literature.papers) {
    text += fmt::format("\n{}: {}\n", paper.id, paper.citation);
  }
  return text;
}

}  // namespace

ExitStatus list_command(Context& context) {
  const Catalog& catalog = context.catalog();
  if (context.options.subject.empty()) {
    context.print(study_rows(catalog));
    for (const BrokenPlugin& plugin : catalog.broken) {
      fmt::print(stderr, "The plugin for {} cannot be used: {}\n", plugin.id, plugin.reason);
    }
  } else if (context.prints_for_people()) {
    write_output(description_text(catalog.study(context.options.subject)));
  } else {
    context.print(description_rows(catalog.study(context.options.subject)));
  }
  return kSuccess;
}

}  // namespace mulbench
