#include "engine/chart/chart_arguments.h"

#include <cmath>
#include <sstream>

#include "engine/chart/chart_kinds.h"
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
  const std::string option = traits_of(spec.kind).option;
  return traits_of(spec.kind).has_x_axis
             ? option
             : option + '=' + (spec.kind == ChartKind::Stacked ? joined(spec.parts, ",") : spec.x_metric);
}

std::vector<const ChartSeries*> all_series(const ChartData& chart) {
  std::vector<const ChartSeries*> all;
  for (const std::vector<ChartSeries>* list : {&chart.series, &chart.bar_series}) {
    std::ranges::transform(*list, std::back_inserter(all), [](const ChartSeries& series) { return &series; });
  }
  return all;
}

bool has_series(const ChartData& chart, const std::string& name) {
  return std::ranges::any_of(all_series(chart),
                             [&](const ChartSeries* series) { return is_called(*series, name); });
}

[[noreturn]] void refuse_series(const ChartData& chart, const std::string& name) {
  std::vector<std::string> names;
  std::ranges::transform(all_series(chart), std::back_inserter(names), &ChartSeries::name);
  throw UsageError(unknown_name("series", name, names));
}

// Both sides of SERIES=TEXT may hold an equals sign, so the longest name of a series is taken.
std::pair<std::string, std::string> series_and_text(const ChartData& chart, const std::string& argument,
                                                    const char* form) {
  if (argument.find('=') == std::string::npos || argument.ends_with('=')) {
    throw UsageError(fmt::format("expected {}, got '{:.80}'", form, argument));
  }
  for (size_t equals = argument.size(); equals-- > 0;) {
    if (argument[equals] == '=' && has_series(chart, argument.substr(0, equals))) {
      return {argument.substr(0, equals), argument.substr(equals + 1)};
    }
  }
  refuse_series(chart, argument.substr(0, argument.rfind('=')));
}

void read_style(const std::string& word, SeriesEdit& edit) {
  const bool is_colour = word.size() == 7 && word[0] == '#' &&
                         word.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos;
  if (is_colour) {
    edit.colour = word;
  } else if (index_of(kMarkerNames, word) < kMarkerNames.size()) {
    edit.marker = word;
  } else if (index_of(kLineNames, word) < kLineNames.size()) {
    edit.line = word;
  } else {
    throw UsageError(fmt::format("'{:.80}' is not a colour such as #d55e00, a marker ({}) or a line ({})",
                                 word, fmt::join(kMarkerNames, ", "), fmt::join(kLineNames, ", ")));
  }
}

// Edits of series that the chart does not have are left out, since the command would refuse them.
void add_edits(const ChartEdits& edits, const ChartData& chart, std::vector<std::string>& arguments) {
  for (const auto& [option, text] : {std::pair{"--title", edits.title},
                                     {"--x-label", edits.x_label},
                                     {"--y-label", edits.y_label},
                                     {"--caption", edits.caption}}) {
    if (text) {
      arguments.insert(arguments.end(), {option, *text});
    }
  }
  if (edits.legend != kLegendPlaces.front()) {
    arguments.push_back("--legend=" + edits.legend);
  }
  if (!edits.bar_values) {
    arguments.emplace_back("--no-values");
  }
  for (const std::string& name : edits.order) {
    if (has_series(chart, name)) {
      arguments.push_back("--order=" + name);
    }
  }
  for (const auto& [name, edit] : edits.series) {
    std::vector style{edit.colour, edit.marker, edit.line};
    std::erase(style, "");
    for (const auto& [option, text] : {std::pair{"--rename", edit.label}, {"--style", joined(style, ",")}}) {
      if (!text.empty() && has_series(chart, name)) {
        arguments.push_back(fmt::format("{}={}={}", option, name, text));
      }
    }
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
  std::vector<std::string> named;
  for (const std::string& name : names) {
    const auto is_exact = [&](const ChartSeries& series) {
      return series.name == name || series.label == name;
    };
    const bool has_exact = std::ranges::any_of(chart.series, is_exact);
    const size_t before = named.size();
    for (const ChartSeries& series : chart.series) {
      if (has_exact ? is_exact(series) : is_called(series, name)) {
        named.push_back(series.name);
      }
    }
    if (named.size() == before) {
      throw UsageError(unknown_name("series", name, names_of(chart.series, &ChartSeries::name)));
    }
  }
  return named;
}

void parse_series_edits(const ChartData& chart, const SeriesArguments& arguments, ChartEdits& edits) {
  for (const std::string& argument : arguments.renames) {
    const auto [name, label] = series_and_text(chart, argument, "SERIES=NAME");
    edits.series[name].label = label;
  }
  for (const std::string& argument : arguments.styles) {
    const auto [name, style] = series_and_text(chart, argument, "SERIES=STYLE");
    std::istringstream words(style);
    for (std::string word; std::getline(words >> std::ws, word, ',');) {
      read_style(word, edits.series[name]);
    }
  }
  if (!arguments.order.empty()) {
    edits.order.clear();
  }
  for (const std::string& argument : arguments.order) {
    std::istringstream names(argument);
    for (std::string name; std::getline(names >> std::ws, name, has_series(chart, argument) ? '\0' : ',');) {
      if (!has_series(chart, name)) {
        refuse_series(chart, name);
      }
      edits.order.push_back(name);
    }
  }
}

std::vector<std::string> chart_arguments(const RunIndex& index, const ChartSpec& spec) {
  const ChartData chart = build_chart(index, spec);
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
  for (const ChartSeries& series : chart.series) {
    if (series.hidden) {
      arguments.push_back("--hide=" + series.name);
    }
  }
  if (chart.panels_share_scales) {
    arguments.push_back("--beside=" + spec.beside);
  }
  if (!spec.claim.empty()) {
    arguments.push_back("--claim=" + spec.claim);
  }
  add_edits(spec.edits, chart, arguments);
  for (const auto& [name, range] : {std::pair{"x", spec.x_range}, {"y", spec.y_range}}) {
    if (range) {
      arguments.push_back(fmt::format("--{}-range={}..{}", name, range->low, range->high));
    }
  }
  return arguments;
}

}  // namespace mulbench
