#include "engine/chart/value_labels.h"

#include <algorithm>

#include <fmt/format.h>

namespace mulbench {

namespace {

std::string counted_as(const std::string& number, const std::string& plural) {
  return number + ' ' + plural.substr(0, plural.size() - (number == "1" && plural.ends_with('s') ? 1 : 0));
}

// Of "Block width (bytes)".
std::string unit_of(const Axis& axis) {
  const size_t open = axis.label.rfind(" (");
  return open == std::string::npos || !axis.label.ends_with(')')
             ? ""
             : axis.label.substr(open + 2, axis.label.size() - open - 3);
}

}  // namespace

bool is_option(const StudyDescription& study, const Axis& axis) {
  const auto place = [&](std::string_view name) { return std::ranges::find(study.axes, name, &Axis::name); };
  return !axis.applies_when.empty() ||
         (place(axis.name) > place(kStrategyAxis) && axis.name != study.size_axis && axis.name != kRunAxis);
}

std::string bare_label(const Axis& axis, const Value& value) {
  const auto choice = std::ranges::find(axis.choices, to_string(value), &Choice::name);
  return choice == axis.choices.end() || choice->label.empty() ? abbreviated(value) : choice->label;
}

// A first word that is a strategy's label, as in "Karatsuba levels", stands beside it already.
std::string axis_in_words(const StudyDescription& study, const Axis& axis) {
  std::string words =
      axis.label.substr(0, unit_of(axis).empty() ? std::string::npos : axis.label.rfind(" ("));
  const size_t space = words.find(' ');
  if (space != std::string::npos &&
      std::ranges::count(study.axis(kStrategyAxis).choices, words.substr(0, space), &Choice::label) > 0) {
    return words.substr(space + 1);
  }
  if (words.size() > 1 && std::islower(static_cast<unsigned char>(words[1])) != 0) {
    words[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(words[0])));
  }
  return words.empty() ? axis.name : words;
}

std::string value_label(const StudyDescription& study, const Axis& axis, const Value& value) {
  std::string label = bare_label(axis, value);
  if (!axis.range && !is_option(study, axis)) {
    return label;
  }
  const std::string words = axis_in_words(study, axis);
  if (!axis.range && (' ' + label).find(' ' + words.substr(words.rfind(' ') + 1)) != std::string::npos) {
    return label;
  }
  if (const std::string unit = unit_of(axis); !unit.empty()) {
    return (axis.name == study.size_axis ? "" : words + ' ') + counted_as(label, unit);
  }
  return axis.range && words.ends_with('s') ? counted_as(label, words) : words + ' ' + label;
}

std::string value_label(const RunIndex& index, size_t axis, Code code) {
  const Axis& named = index.study().axes[axis];
  return named.name == kRunAxis ? value_name(index, axis, code)
                                : value_label(index.study(), named, index.columns()[axis].value(code));
}

std::string value_name(const RunIndex& index, size_t axis, Code code) {
  const Axis& named = index.study().axes[axis];
  const Value& value = index.columns()[axis].value(code);
  if (named.name == kRunAxis) {
    return index.name_of(std::ranges::find(named.choices, to_string(value), &Choice::name) -
                         named.choices.begin());
  }
  return named.range || is_option(index.study(), named) ? fmt::format("{}={}", named.name, abbreviated(value))
                                                        : abbreviated(value);
}

}  // namespace mulbench
