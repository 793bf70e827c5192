// The text form of an axis's values.
#include <algorithm>
#include <charconv>
#include <set>

#include <fmt/format.h>

#include "engine/errors.h"
#include "engine/hex.h"
#include "engine/suggest.h"
#include "engine/sweep/sweep.h"

namespace mulbench {
namespace {

constexpr size_t kMaxWithRepeats = 10 * kMaxPoints;

std::string_view trimmed(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t");
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

std::pair<std::string_view, std::optional<std::string_view>> split(std::string_view text,
                                                                   std::string_view separator) {
  const size_t at = text.find(separator);
  if (at == std::string_view::npos) {
    return {trimmed(text), std::nullopt};
  }
  return {trimmed(text.substr(0, at)), trimmed(text.substr(at + separator.size()))};
}

int64_t parse_integer(const Axis& axis, std::string_view text) {
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) {
    throw UsageError(fmt::format("{}: '{:.80}' is {}. Valid: {}", axis.name, text,
                                 error == std::errc::result_out_of_range ? "too large" : "not a whole number",
                                 axis.valid_values()));
  }
  return value;
}

[[noreturn]] void refuse_size(const Axis& axis) {
  throw InputError(
      fmt::format("{} has too many values: a sweep may have at most {} points", axis.name, kMaxPoints));
}

// For low <= high. It may not fit an int64_t.
uint64_t distance(int64_t low, int64_t high) {
  return static_cast<uint64_t>(high) - static_cast<uint64_t>(low);
}

// FIRST, FIRST..LAST, FIRST..LAST:STEP or FIRST..LAST:xFACTOR
std::vector<int64_t> parse_integers(const Axis& axis, const IntegerRange& range, std::string_view item) {
  const auto [first_text, rest] = split(item, "..");
  const int64_t first = parse_integer(axis, first_text);
  if (!rest) {
    return {first};
  }
  const auto [last_text, step_text] = split(*rest, ":");
  const int64_t last = parse_integer(axis, last_text);
  const bool geometric = step_text && step_text->starts_with('x');
  const int64_t step = step_text ? parse_integer(axis, step_text->substr(geometric ? 1 : 0)) : range.step;
  if (last < first) {
    throw UsageError(fmt::format("{}: the range '{:.80}' runs backwards", axis.name, item));
  }
  if (geometric ? step < 2 || first < 1 : step < 1) {
    throw UsageError(
        fmt::format("{}: the range '{:.80}' needs {}", axis.name, item,
                    geometric ? "a factor of 2 or more and a start of 1 or more" : "a step of 1 or more"));
  }
  std::vector<int64_t> values{first};
  if (geometric) {
    while (values.back() <= last / step) {
      values.push_back(values.back() * step);
    }
    return values;
  }
  const uint64_t steps = distance(first, last) / step;
  if (steps >= kMaxPoints) {
    refuse_size(axis);
  }
  while (values.size() <= steps) {
    values.push_back(values.back() + step);
  }
  return values;
}

std::string parse_name(const Axis& axis, std::string_view item) {
  if (axis.accepts(std::string(item))) {
    return std::string(item);
  }
  const std::optional<std::string> number = axis.hex_lengths().empty() ? std::nullopt : canonical_hex(item);
  if (!number) {
    throw UsageError(unknown_name(axis.name, item, names_of(axis.choices, &Choice::name)) +
                     (axis.hex_lengths().empty() ? "" : ", or a number in hex"));
  }
  if (!axis.accepts(*number)) {
    throw UsageError(fmt::format("{}: {} has {} bits. The lengths that work: {}", axis.name,
                                 abbreviated(*number), hex_bit_length(*number), axis.hex_lengths()));
  }
  return *number;
}

int64_t nearest_in(const IntegerRange& range, int64_t integer) {
  const auto step = static_cast<uint64_t>(range.step);
  const uint64_t offset = distance(range.min, std::clamp(integer, range.min, range.max));
  const uint64_t rounded = offset / step + (offset % step >= step - step / 2 ? 1 : 0);
  const uint64_t steps = std::min(rounded, distance(range.min, range.max) / step);
  return static_cast<int64_t>(static_cast<uint64_t>(range.min) + steps * step);
}

std::vector<Value> parse_item(const Axis& axis, std::string_view item) {
  if (item.empty()) {
    throw UsageError(fmt::format("{}: a value is missing. Valid: {}", axis.name, axis.valid_values()));
  }
  if (!axis.range) {
    return {parse_name(axis, item)};
  }
  const IntegerRange& range = *axis.range;
  const std::vector<int64_t> integers = parse_integers(axis, range, item);
  for (const int64_t integer : integers) {
    if (!axis.accepts(integer)) {
      throw UsageError(fmt::format("{} cannot be {}. Did you mean {}? Valid: {}", axis.name, integer,
                                   nearest_in(range, integer), axis.valid_values()));
    }
  }
  return {integers.begin(), integers.end()};
}

// How many values from the front rise by one constant step.
size_t progression_length(std::span<const Value> values) {
  const auto rise = [&](size_t index) -> uint64_t {
    const auto* before = std::get_if<int64_t>(&values[index - 1]);
    const auto* after = std::get_if<int64_t>(&values[index]);
    return before != nullptr && after != nullptr && *before < *after ? distance(*before, *after) : 0;
  };
  size_t length = 1;
  while (length < values.size() && rise(length) > 0 && rise(length) == rise(1)) {
    ++length;
  }
  return length;
}

}  // namespace

std::vector<Value> parse_values(const Axis& axis, std::string_view text) {
  std::vector<Value> values;
  std::set<Value> seen;
  size_t named = 0;
  for (std::optional<std::string_view> rest = text; rest;) {
    const auto [item, after] = split(*rest, ",");
    for (Value& value : parse_item(axis, item)) {
      if (++named > kMaxWithRepeats) {
        throw InputError(fmt::format("{} names more than the limit of {} values, counting repeats", axis.name,
                                     kMaxWithRepeats));
      }
      if (seen.insert(value).second) {
        values.push_back(std::move(value));
      }
    }
    if (values.size() > kMaxPoints) {
      refuse_size(axis);
    }
    rest = after;
  }
  return values;
}

std::string format_values(std::span<const Value> values) {
  constexpr size_t kShortestRange = 4;
  std::vector<std::string> items;
  while (!values.empty()) {
    size_t length = progression_length(values);
    if (length < kShortestRange) {
      length = 1;
      items.push_back(to_string(values[0]));
    } else {
      items.push_back(fmt::format("{}..{}:{}", to_string(values[0]), to_string(values[length - 1]),
                                  std::get<int64_t>(values[1]) - std::get<int64_t>(values[0])));
    }
    values = values.subspan(length);
  }
  return fmt::format("{}", fmt::join(items, ","));
}

}  // namespace mulbench
