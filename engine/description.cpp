#include "engine/description.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/errors.h"
#include "engine/hex.h"
#include "engine/suggest.h"

namespace mulbench {

const std::vector<Value>& Axis::defaults_at(const Point& point) const {
  const auto found = std::ranges::find_if(
      defaults_when, [&](const ConditionalDefaults& each) { return holds(each.when, point); });
  return found == defaults_when.end() ? defaults : found->values;
}

bool Axis::depends_on(const std::string& other) const {
  return applies_when.contains(other) ||
         std::ranges::any_of(defaults_when,
                             [&](const ConditionalDefaults& each) { return each.when.contains(other); });
}

bool Axis::accepts(const Value& value) const {
  if (const auto* integer = std::get_if<int64_t>(&value)) {
    return range && range->step > 0 && *integer >= range->min && *integer <= range->max &&
           (static_cast<uint64_t>(*integer) - static_cast<uint64_t>(range->min)) % range->step == 0;
  }
  const auto& text = std::get<std::string>(value);
  if (text != canonical_hex(text)) {
    return std::ranges::count(choices, text, &Choice::name) > 0;
  }
  const int64_t bits = hex_bit_length(text);
  return std::ranges::count(choices, text, &Choice::name) > 0 || std::ranges::count(hex_bits, bits) > 0 ||
         (hex_range && bits >= hex_range->min && bits <= hex_range->max);
}

std::string Axis::hex_lengths() const {
  return hex_range ? fmt::format("{} to {}", hex_range->min, hex_range->max)
                   : fmt::format("{}", fmt::join(hex_bits, ", "));
}

std::string Axis::valid_values() const {
  if (!range) {
    const std::string names = fmt::format("{}", fmt::join(names_of(choices, &Choice::name), ", "));
    return hex_lengths().empty() ? names
                                 : fmt::format("{}, or a hex number of {} bits", names, hex_lengths());
  }
  if (range->step <= 1) {
    return fmt::format("{} to {}", range->min, range->max);
  }
  return range->min % range->step == 0
             ? fmt::format("multiples of {} from {} to {}", range->step, range->min, range->max)
             : fmt::format("{} to {} in steps of {}", range->min, range->max, range->step);
}

std::vector<Value> Axis::in_order(const std::set<Value>& values) const {
  std::vector<Value> ordered(values.begin(), values.end());
  std::ranges::stable_sort(ordered, {}, [this](const Value& value) {
    return std::ranges::find(choices, to_string(value), &Choice::name) - choices.begin();
  });
  return ordered;
}

const Axis& StudyDescription::axis(std::string_view name) const {
  const auto found = std::ranges::find(axes, name, &Axis::name);
  if (found == axes.end()) {
    throw UsageError(unknown_name("axis", name, names_of(axes, &Axis::name)));
  }
  return *found;
}

const ChartPreset& StudyDescription::chart(std::string_view name) const {
  const auto found = std::ranges::find(charts, name, &ChartPreset::name);
  if (found == charts.end()) {
    throw UsageError(charts.empty() ? id + " has no named charts"
                                    : unknown_name("chart", name, names_of(charts, &ChartPreset::name)));
  }
  return *found;
}

const Metric& StudyDescription::metric(std::string_view name) const {
  const auto found = std::ranges::find(metrics, name, &Metric::name);
  if (found == metrics.end()) {
    throw UsageError(unknown_name("metric", name, names_of(metrics, &Metric::name)));
  }
  return *found;
}

std::string StudyDescription::arguments_for(const Point& point) const {
  std::vector<std::string> arguments;
  for (const Axis& each : axes) {
    if (const auto found = point.find(each.name); found != point.end()) {
      arguments.push_back(each.name + "=" + to_string(found->second));
    }
  }
  return fmt::format("{}", fmt::join(arguments, " "));
}

std::string abbreviated(const Value& value) {
  constexpr size_t kLongest = 18;
  const std::string text = to_string(value);
  return text.size() > kLongest && text == canonical_hex(text)
             ? text.substr(0, 6) + "…" + text.substr(text.size() - 6)
             : text;
}

}  // namespace mulbench
