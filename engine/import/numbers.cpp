#include "engine/import/numbers.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "engine/import/records.h"
#include "engine/import/request.h"
#include "engine/support/float_from_chars.h"

namespace mulbench {
namespace {

constexpr std::string_view kDigits = "0123456789";

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of(kDigits));
  text.remove_prefix(digits.size());
  return digits;
}

// The other mark, a space or an apostrophe may part the thousands, in groups of three.
std::optional<double> parse(std::string_view text, char mark) {
  std::string plain = text.starts_with('-') ? "-" : "";
  text.remove_prefix(size_t{text.starts_with('-') || text.starts_with('+')});
  const std::string_view leading = take_digits(text);
  plain += leading;
  const char grouping = text.empty() ? mark : text[0];
  const bool grouped = grouping != mark && std::string_view(",. '").find(grouping) != std::string_view::npos;
  if (grouped && (leading.empty() || leading.size() > 3 || leading[0] == '0')) {
    return std::nullopt;
  }
  while (grouped && text.starts_with(grouping)) {
    text.remove_prefix(1);
    const std::string_view group = take_digits(text);
    if (group.size() != 3) {
      return std::nullopt;
    }
    plain += group;
  }
  if (text.starts_with(mark)) {
    text.remove_prefix(1);
    plain.append(".").append(take_digits(text));
  }
  if (!text.empty() && (grouped || (text[0] != 'e' && text[0] != 'E'))) {
    return std::nullopt;
  }
  plain += text;
  double value = 0;
  const auto [end, error] = float_from_chars(plain.data(), plain.data() + plain.size(), value);
  return error == std::errc{} && end == plain.data() + plain.size() ? std::optional(value) : std::nullopt;
}

std::optional<double> if_whole(std::optional<double> value) {
  return value && *value == std::floor(*value) && std::abs(*value) < 0x1p53 ? value : std::nullopt;
}

const char* name_of(char mark) {
  return mark == '.' ? "point" : "comma";
}

}  // namespace

std::pair<std::string, std::string> number_and_unit(const std::string& cell) {
  std::string text = cell;
  // Typeset tables have these for a minus and for the Swiss thousands mark.
  for (const auto& [typeset, plain] : {std::pair<std::string_view, const char*>{"−", "-"}, {"’", "'"}}) {
    for (size_t at = 0; (at = text.find(typeset, at)) < 64;) {
      text.replace(at, typeset.size(), plain);
    }
  }
  const std::string_view part_of_number = "0123456789.,' +-";
  size_t end = std::min(text.find_first_not_of(part_of_number), text.size());
  if ((text[end] == 'e' || text[end] == 'E') && text.find_first_of(part_of_number, end) == end + 1) {
    end = std::min(text.find_first_not_of(part_of_number, end + 1), text.size());
  }
  const std::string number = text.substr(0, end);
  return {number.substr(0, number.find_last_not_of(' ') + 1), text.substr(end)};
}

NumberReader::NumberReader(const std::string& decimal, char separator, bool typeset)
    : separator_(typeset ? ',' : separator), typeset_(typeset) {
  if (!decimal.empty()) {
    mark_ = decimal == "comma" ? ',' : '.';
  }
}

void NumberReader::observe(const std::string& number, size_t line) {
  if ((mark_ != 0 && evidence_.empty()) || number.find_first_of(".,") == std::string::npos) {
    return;
  }
  const bool with_point = parse(number, '.').has_value();
  const char mark = with_point ? '.' : ',';
  if (with_point == parse(number, ',').has_value() || mark == mark_) {
    return;
  }
  if (mark_ != 0) {
    refuse_line(line, fmt::format("'{:.40}' needs a decimal {}, but {}. Write all numbers in one way", number,
                                  name_of(mark), evidence_));
  }
  mark_ = mark;
  evidence_ = fmt::format("'{:.40}' on line {} needs a decimal {}", number, line, name_of(mark));
}

std::optional<double> NumberReader::read(const std::string& number, size_t line, bool is_count) {
  const std::optional<double> with_point = parse(number, '.');
  const std::optional<double> with_comma = parse(number, ',');
  if (with_point && with_comma) {
    return choose(number, line, *with_point, *with_comma, is_count);
  }
  const std::optional<double> value = mark_ == ',' ? with_comma : with_point;
  if (!value && (with_point || with_comma)) {
    throw InputError(fmt::format("'{:.40}' is not a number with a decimal {}", number, name_of(mark_)));
  }
  return value;
}

std::optional<int64_t> NumberReader::read_whole(const std::string& number, size_t line) {
  const std::optional<double> with_point = if_whole(parse(number, '.'));
  const std::optional<double> with_comma = if_whole(parse(number, ','));
  if (with_point && with_comma) {
    return static_cast<int64_t>(choose(number, line, *with_point, *with_comma, false));
  }
  // 1,024 threads can only be the whole number, but 1.024 among decimal points is a mistake.
  const bool points = mark_ == '.' || (mark_ == 0 && separator_ == ',');
  const std::optional<double> value = points                       ? with_point
                                      : mark_ == ',' || with_comma ? with_comma
                                                                   : with_point;
  return value ? std::optional(static_cast<int64_t>(*value)) : std::nullopt;
}

double NumberReader::choose(const std::string& number, size_t line, double with_point, double with_comma,
                            bool is_count) {
  const bool has_comma = number.find(',') != std::string::npos;
  const bool is_plain = is_count ? typeset_ && has_comma : separator_ == ',' && !has_comma;
  if (with_point == with_comma || (is_plain && mark_ != ',')) {
    return with_point;
  }
  if (mark_ == 0) {
    const std::string point = fmt::format("{}", with_point);
    const std::string comma = fmt::format("{}", with_comma);
    throw Ambiguity(
        fmt::format(
            "line {}: '{}' can be read in two ways. Give --decimal point for {}, or --decimal comma for {}",
            line, number, point, comma),
        {line,
         fmt::format("'{}' can be read in two ways. Which is meant?", number),
         &ImportFile::decimal,
         {{"point", "Decimal point", point}, {"comma", "Decimal comma", comma}}});
  }
  const double value = mark_ == '.' ? with_point : with_comma;
  if (note_.empty() && !evidence_.empty()) {
    note_ = fmt::format("line {}: read '{}' as {}, since {}", line, number, value, evidence_);
  }
  return value;
}

}  // namespace mulbench
