#include "engine/chart/chart_arguments.h"

#include <cmath>

#include "engine/errors.h"
#include "engine/suggest.h"
#include "engine/support/float_from_chars.h"
#include "engine/support/lists.h"

namespace mulbench {
namespace {

// Before each item all that is left is tried, since an imported name may hold commas.
std::vector<Value> values_named(const Axis& axis, const AxisColumn& column, std::string_view text) {
  std::map<std::string, const Value*, std::less<>> known;
  for (const Value& value : column.values) {
    known.emplace(to_string(value), &value);
  }
  std::vector<Value> values;
  for (bool more = true; more;) {
    const std::string_view item = known.contains(text) ? text : text.substr(0, text.find(','));
    if (const auto found = known.find(item); found != known.end()) {
      values.push_back(*found->second);
    } else {
      std::ranges::move(parse_values(axis, item), std::back_inserter(values));
    }
    if (values.size() > kMaxPoints) {
      throw InputError(fmt::format("{} has more than the limit of {} values", axis.name, kMaxPoints));
    }
    more = item.size() < text.size();
    text.remove_prefix(item.size() + size_t{more});
  }
  return values;
}

std::optional<double> finite_number(std::string_view text) {
  double number = 0;
  const auto [end, error] = float_from_chars(text.data(), text.data() + text.size(), number);
  const bool is_whole_text = error == std::errc{} && end == text.data() + text.size();
  return is_whole_text && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::string kind_option(const ChartSpec& spec) {
  switch (spec.kind) {
    case ChartKind::Bars:
      return "--bars";
    case ChartKind::Stacked:
      return "--stack=" + joined(spec.parts, ",");
    case ChartKind::HeatMap:
      return "--heat-map";
    case ChartKind::Scatter:
      return "--against=" + spec.x_metric;
    default:
      return "--lines";
  }
}

}  // namespace

Condition parse_condition(const RunIndex& index, std::span<const std::string> arguments) {
  Condition condition;
  for (const std::string& argument : arguments) {
    const size_t equals = argument.find('=');
    if (equals == std::string::npos) {
      throw UsageError(fmt::format("expected AXIS=VALUE, got '{:.80}'", argument));
    }
    const size_t number = index.axis_number(argument.substr(0, equals));
    const Axis& axis = index.study().axes[number];
    std::ranges::copy(values_named(axis, index.columns()[number], argument.substr(equals + 1)),
                      std::back_inserter(condition[axis.name]));
  }
  return condition;
}

Interval parse_range(const std::string& text) {
  const size_t dots = text.find("..");
  const std::optional<double> low = finite_number(std::string_view(text).substr(0, dots));
  const std::optional<double> high =
      dots == std::string::npos ? std::nullopt : finite_number(std::string_view(text).substr(dots + 2));
  if (!low || !high) {
    throw UsageError(fmt::format("a range is LOW..HIGH, as in 128..256, and not '{:.80}'", text));
  }
  if (*high < *low) {
    throw UsageError(fmt::format("the range '{}' runs backwards", text));
  }
  return {*low, *high};
}

std::vector<std::string> series_named(const ChartData& chart, std::span<const std::string> names) {
  const std::vector<std::string> labels = names_of(chart.series, &ChartSeries::label);
  std::vector<std::string> named;
  for (const std::string& name : names) {
    const bool is_label = index_of(labels, name) < labels.size();
    const size_t before = named.size();
    std::ranges::copy_if(labels, std::back_inserter(named), [&](const std::string& label) {
      return is_label ? label == name : label.starts_with(name + ", ") || label.starts_with(name + " (");
    });
    if (named.size() == before) {
      throw UsageError(unknown_name("series", name, labels));
    }
  }
  return named;
}

std::vector<std::string> chart_arguments(const RunIndex& index, const ChartSpec& spec) {
  std::vector<std::string> arguments;
  for (const Run* run : index.runs()) {
    arguments.push_back(fmt::format("{}{}", arguments.empty() ? "" : "--with=", run->header.id));
  }
  arguments.insert(arguments.end(), {"--metric=" + spec.metric, "--x=" + spec.x_axis,
                                     "--series=" + spec.series_axis, kind_option(spec)});
  const auto add_if = [&](bool wanted, const char* flag) {
    if (wanted) {
      arguments.emplace_back(flag);
    }
  };
  add_if(spec.log_scale, "--log");
  add_if(!spec.log_scale && index.is_across_studies(), "--linear");
  add_if(spec.show_peers, "--peers");
  add_if(!spec.show_published, "--no-paper");
  for (const auto& [axis, value] : spec.baseline) {
    arguments.push_back(fmt::format("--relative={}={}", axis, to_string(value)));
  }
  for (const auto& [axis, values] : spec.only) {
    for (const Value& value : values) {
      arguments.push_back(fmt::format("--only={}={}", axis, to_string(value)));
    }
  }
  if (!spec.crossovers.empty()) {
    arguments.push_back("--crossovers=" + joined(spec.crossovers, ","));
  }
  for (const std::string& label : spec.hidden) {
    arguments.push_back("--hide=" + label);
  }
  for (const auto& [name, range] : {std::pair{"x", spec.x_range}, {"y", spec.y_range}}) {
    if (range) {
      arguments.push_back(fmt::format("--{}-range={}..{}", name, range->low, range->high));
    }
  }
  return arguments;
}

}  // namespace mulbench
