#include "engine/import/rows.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/client/catalog.h"
#include "engine/hex.h"
#include "engine/import/cell_text.h"
#include "engine/import/units.h"
#include "engine/run/run_export.h"
#include "engine/suggest.h"
#include "engine/support/lists.h"
#include "engine/support/text.h"

namespace mulbench {
namespace {

constexpr size_t kMaxNewStrategies = 1000;
constexpr size_t kMaxNameBytes = 200;
constexpr int64_t kMaxCoordinate = int64_t{1} << 40U;

constexpr std::array kFigureColumns{"value", "min", "max", "ci_low", "ci_high"};
constexpr std::array kOtherColumns{"study", "metric", "unit", "source", "status", "detail", "samples"};

bool is_listed(const auto& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

// Tries the name as written, then without regard to case and spaces, then the labels.
template <typename Item>
const Item* find_named(const std::vector<Item>& items, const std::string& written, std::string Item::* name,
                       std::string Item::* label = nullptr) {
  auto found = std::ranges::find(items, written, name);
  for (const auto member : {name, label}) {
    if (found == items.end() && member != nullptr && !written.empty()) {
      found =
          std::ranges::find(items, folded(written), [&](const Item& item) { return folded(item.*member); });
    }
  }
  return found == items.end() ? nullptr : &*found;
}

template <typename Item>
std::vector<Question::Answer> answers_of(const std::vector<Item>& items, std::string Item::* name,
                                         std::string Item::* label) {
  std::vector<Question::Answer> answers;
  answers.reserve(items.size());
  for (const Item& item : items) {
    answers.push_back({item.*name, item.*name, item.*label});
  }
  return answers;
}

}  // namespace

RowReader::RowReader(std::string_view text, const Header& header, const ImportFile& file,
                     const ImportServices& services, std::vector<std::string>& notes)
    : header_(header),
      file_(file),
      services_(services),
      notes_(notes),
      is_ours_(header.column("run") && header.column("origin") && header.column("status")),
      numbers_(file.decimal, header.separator, header.typeset),
      records_(text, header.separator, header.line) {
  if (!header.column("value")) {
    refuse_line(header.line, "the header has no column named value, nor a column for each size");
  }
  RecordReader ahead = records_;
  while (next_value(ahead)) {
    for (const char* column : kFigureColumns) {
      numbers_.observe(number_and_unit(cell(column)).first, record_.line);
    }
  }
}

std::optional<Row> RowReader::next() {
  if (!next_value(records_)) {
    if (!numbers_.note().empty()) {
      note_once("decimal", numbers_.note());
    }
    return std::nullopt;
  }
  try {
    return read_row();
  } catch (const Ambiguity&) {
    throw;
  } catch (const std::exception& error) {
    refuse_line(record_.line, error.what());
  }
}

bool RowReader::next_record(RecordReader& records) {
  while (records.next(record_)) {
    if (holds_data()) {
      return true;
    }
  }
  return false;
}

// A paper leaves a size empty, or puts a dash, where it has no figure.
bool RowReader::next_value(RecordReader& records) {
  if (header_.sizes.empty()) {
    return next_record(records);
  }
  constexpr std::array kGaps{"", "-", "--", "---", "–", "—", "n/a", "N/A"};
  if (!values_left_.empty()) {
    values_left_.pop_back();
  }
  while (values_left_.empty() && next_record(records)) {
    if (header_.row_names < record_.cells.size() &&
        folded(record_.cells[header_.row_names]) == folded(header_.titles[header_.row_names])) {
      refuse_line(record_.line, "this row has no name, or is the header of a second table");
    }
    for (const auto& [column, size] : header_.sizes) {
      if (column < record_.cells.size() && !is_listed(kGaps, tidied(record_.cells[column]))) {
        values_left_.insert(values_left_.begin(), column);
      }
    }
  }
  return !values_left_.empty();
}

// A board prints its title and header again at each reset, and tables get pasted one below another.
bool RowReader::holds_data() const {
  const auto filled =
      std::ranges::count_if(record_.cells, [](const std::string& text) { return !tidied(text).empty(); });
  const bool starts_with_name = header_.names[0] == kStrategyAxis || header_.names[0] == "source";
  const bool is_comment = record_.text.starts_with('#') && (filled < 3 || !starts_with_name);
  if (filled == 0 || is_comment || record_.text.starts_with("```")) {
    return false;
  }
  if (header_.sizes.empty() && !number_and_unit(cell("value")).first.empty()) {
    return true;
  }
  const bool is_header = std::ranges::equal(record_.cells, header_.titles, {}, folded, folded);
  return !is_header && !header_.above.contains(tidied(record_.text));
}

void RowReader::check_shape() const {
  const auto last_named = std::find_if(header_.names.rbegin(), header_.names.rend(),
                                       [](const std::string& name) { return !name.empty(); });
  const auto width = static_cast<size_t>(header_.names.rend() - last_named);
  for (size_t column = width; column < record_.cells.size(); ++column) {
    if (!tidied(record_.cells[column]).empty()) {
      throw InputError(
          fmt::format("'{:.40}' is in column {}, but the header has {}. Put a cell in quotes if it holds {}",
                      tidied(record_.cells[column]), column + 1, width,
                      header_.separator == '\t' ? "a tab" : fmt::format("'{}'", header_.separator)));
    }
  }
  require_input(record_.has_line_end || record_.cells.size() >= width,
                "the file ends in the middle of this row");
}

std::string RowReader::cell(std::string_view column) const {
  const std::optional<size_t> index =
      column == "value" && !values_left_.empty() ? values_left_.back() : header_.column(column);
  return index && *index < record_.cells.size() ? tidied(record_.cells[*index]) : "";
}

std::string RowReader::free_text(std::optional<size_t> column) const {
  if (!column || *column >= record_.cells.size()) {
    return "";
  }
  std::string text = record_.cells[*column];
  std::erase(text, '\0');
  return without_guard(is_ours_ || text.empty() ? text : composed(tidied(text)));
}

void RowReader::note_once(const std::string& topic, const std::string& note) {
  if (noted_.insert(topic).second) {
    notes_.push_back(note);
  }
}

std::string RowReader::cell_or_option(const char* column, std::string ImportFile::* option,
                                      const std::function<std::vector<Question::Answer>()>& answers) const {
  std::string text = cell(column).empty() ? file_.*option : without_guard(cell(column));
  if (!text.empty()) {
    return text;
  }
  if (header_.column(column)) {
    throw InputError(fmt::format("the {} is missing. Every row needs a study, a metric and a value", column));
  }
  const Question question{header_.line, fmt::format("The table does not name its {}. Which is it?", column),
                          option, answers()};
  throw Ambiguity(
      fmt::format("line {0}: the header has no column named {1}. Add one, or give --{1} with one of: {2}",
                  header_.line, column, joined(names_of(question.answers, &Question::Answer::value), ", ")),
      question);
}

// Without quotes, 1,648 or 0,5 is two cells. That shows where its second part lands in a column that is not
// for numbers, or pushes a number into one.
void RowReader::check_split_number(const std::vector<const Axis*>& axes) const {
  const auto is_digits = [&](size_t column) {
    const auto [number, unit] = number_and_unit(record_.cells[column]);
    return !number.empty() && number.find_first_not_of("0123456789.") == std::string::npos &&
           (unit.empty() || is_unit(unit));
  };
  const auto takes_numbers = [&](size_t column) {
    return is_listed(kFigureColumns, header_.names[column]) || header_.names[column] == "samples" ||
           (axes[column] != nullptr && axes[column]->range);
  };
  const size_t width = std::min(axes.size(), record_.cells.size());
  for (size_t column = 0; header_.separator == ',' && !is_ours_ && column + 1 < width; ++column) {
    const std::string& whole = record_.cells[column];
    const std::string& rest = record_.cells[column + 1];
    size_t landing = column + 1;
    while (landing < width && takes_numbers(landing)) {
      ++landing;
    }
    if (header_.names[column] != "value" || landing == width || !is_digits(column + 1) ||
        !is_digits(landing) || whole.find_first_not_of("0123456789") != std::string::npos ||
        record_.text.find(whole + ',' + rest) == std::string_view::npos) {
      continue;
    }
    const size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
    const bool is_for_words = header_.names[landing] == "source" || header_.names[landing] == "detail";
    if ((digits == 3 && whole.size() <= 3) || whole == "0" ||
        (is_for_words && digits < 4 && digits == rest.size())) {
      throw InputError(
          fmt::format("'{0:.20},{1:.20}' looks like one number that its comma has split. Put it in quotes; "
                      "or if these are two cells, "
                      "put \"{1:.20}\" in quotes",
                      whole, rest));
    }
  }
}

void RowReader::check_stray_unit(const std::vector<const Axis*>& axes) const {
  for (size_t column = 0;
       cell("unit").empty() && file_.unit.empty() && column < std::min(axes.size(), record_.cells.size());
       ++column) {
    const std::string& name = header_.names[column];
    if (axes[column] == nullptr && !is_listed(kFigureColumns, name) && !is_listed(kOtherColumns, name) &&
        is_unit(record_.cells[column])) {
      throw InputError(
          fmt::format("the column '{:.40}' holds the unit '{}'. If that is the value's, name the column "
                      "`unit`; if not, give --unit",
                      header_.titles[column], tidied(record_.cells[column])));
    }
  }
}

Row RowReader::read_row() {
  check_shape();
  const Catalog& catalog = services_.catalog();
  const std::string id = cell_or_option("study", &ImportFile::study, [&] {
    return answers_of(catalog.studies, &StudyDescription::id, &StudyDescription::title);
  });
  const StudyDescription* found =
      find_named(catalog.studies, id, &StudyDescription::id, &StudyDescription::title);
  const StudyDescription& study = found != nullptr ? *found : catalog.study(id);
  check_split_number(axes_by_column(study));
  check_stray_unit(axes_by_column(study));

  Row row{record_.line, &study, is_ours_ ? cell("run") : "", "", {read_point(study), Status::Ok}};
  if (std::ranges::count(study.axes, "source", &Axis::name) == 0) {
    row.source = free_text(header_.column("source"));
  }
  if (!is_ours_ && !row.result.point.contains(kStrategyAxis)) {  // a chart needs a name for the series
    const std::string name = row.source.empty() ? tidied(file_.path.stem().string()) : row.source;
    row.result.point[kStrategyAxis] = strategy_named(study.axis(kStrategyAxis), fmt::format("{:.48}", name));
  }
  if (const std::string status = cell("status"); !status.empty()) {
    row.result.status = status_named(folded(status));
  }
  require_input(row.result.status != Status::Pending, "a table cannot hold a pending point");
  row.result.detail = free_text(header_.column("detail"));
  if (row.result.status == Status::Ok) {
    read_measurement(study, row.result);
  } else {
    require_input(cell("value").empty(), "a point that is not ok cannot have a value");
  }
  return row;
}

const std::vector<const Axis*>& RowReader::axes_by_column(const StudyDescription& study) {
  const auto [found, is_new] = axes_.try_emplace(&study);
  std::set<std::string> taken;
  for (size_t column = 0; is_new && column < header_.names.size(); ++column) {
    const std::string& name = header_.names[column];
    const bool is_fixed = is_listed(kFigureColumns, name) || is_listed(kOtherColumns, name);
    const Axis* axis = find_named(study.axes, name, &Axis::name, is_fixed ? nullptr : &Axis::label);
    // A paper heads its rows' names as it likes.
    if (column == header_.row_names && axis == nullptr && !is_fixed && !header_.sizes.empty()) {
      axis = &study.axis(kStrategyAxis);
    }
    found->second.push_back(axis);
    const std::string& meaning = axis != nullptr ? axis->name : name;
    const bool repeats = header_.sizes.contains(column)
                             ? !taken.insert(std::to_string(header_.sizes.at(column))).second
                             : (axis != nullptr || is_fixed) && !taken.insert(meaning).second;
    if (repeats) {
      throw InputError(fmt::format("the header, on line {}, has two columns for {}", header_.line,
                                   header_.sizes.contains(column) ? header_.titles[column] : meaning));
    }
  }
  return found->second;
}

Point RowReader::read_point(const StudyDescription& study) {
  const std::vector<const Axis*>& axes = axes_by_column(study);
  Point point;
  for (size_t column = 0; column < std::min(axes.size(), record_.cells.size()); ++column) {
    const std::string& name = header_.names[column];
    if (is_listed(kFigureColumns, name) || tidied(record_.cells[column]).empty()) {
      continue;
    }
    if (axes[column] != nullptr) {
      point[axes[column]->name] = read_coordinate(*axes[column], column);
    } else if (!is_listed(kOtherColumns, name) && !(is_ours_ && (name == "run" || name == "origin")) &&
               !noted_.contains("column " + name)) {
      note_once("column " + name,
                fmt::format("left out the column '{:.40}'. The axes of {} are {}", header_.titles[column],
                            study.id, joined(names_of(study.axes, &Axis::name), ", ")));
    }
  }
  if (!header_.sizes.empty()) {
    const Axis& axis = study.axis(study.size_axis);
    if (!axis.range || point.contains(axis.name) ||
        std::ranges::none_of(header_.sizes, [&](const auto& size) { return axis.accepts(size.second); })) {
      throw InputError(
          fmt::format("the numbers in the header, on line {}, are not sizes of {}. Its {} takes {}",
                      header_.line, study.id, axis.name, axis.valid_values()));
    }
    point[axis.name] = read_coordinate(axis, values_left_.back());
  }
  return point;
}

Value RowReader::read_coordinate(const Axis& axis, size_t column) {
  const std::string text = header_.sizes.contains(column) ? std::to_string(header_.sizes.at(column))
                                                          : tidied(record_.cells[column]);
  if (axis.range) {
    const auto [number, rest] = number_and_unit(text);
    const std::optional<int64_t> integer =
        rest.empty() ? numbers_.read_whole(number, record_.line) : std::nullopt;
    if (integer && !axis.accepts(*integer) && *integer > 0 && *integer < kMaxCoordinate) {
      note_once("axis " + axis.name, fmt::format("line {}: kept {}={}, though mulbench itself runs only {}",
                                                 record_.line, axis.name, *integer, axis.valid_values()));
    } else if (!integer || !axis.accepts(*integer)) {
      throw InputError(fmt::format("{} cannot be '{:.40}'. It takes a whole number, such as {}", axis.name,
                                   text, to_string(axis.defaults.at(0))));
    }
    return *integer;
  }
  if (axis.name == kStrategyAxis) {
    return strategy_named(axis, free_text(column));
  }
  if (const Choice* choice = find_named(axis.choices, without_guard(text), &Choice::name)) {
    return choice->name;
  }
  if (const std::optional<std::string> number = canonical_hex(text); number && axis.accepts(*number)) {
    return *number;
  }
  throw InputError(unknown_name(axis.name, text, names_of(axis.choices, &Choice::name)) +
                   ". If it is none of these, leave the cell empty and say what it is under `source`");
}

std::string RowReader::strategy_named(const Axis& axis, const std::string& name) {
  const std::string key = is_ours_ ? name : folded(name);
  const Choice* listed = is_ours_ ? nullptr : find_named(axis.choices, name, &Choice::name);
  if (listed != nullptr || axis.accepts(name)) {
    return listed != nullptr ? listed->name : name;
  }
  if (name.size() > kMaxNameBytes) {
    throw InputError(fmt::format("the strategy's name is longer than the limit of {} bytes", kMaxNameBytes));
  }
  const std::string& spelling = new_strategies_.try_emplace(key, name).first->second;
  if (new_strategies_.size() > kMaxNewStrategies) {
    throw InputError(fmt::format("the table has more than the limit of {} strategies", kMaxNewStrategies));
  }
  return spelling;
}

// A paper gives the unit of its times in the caption.
void RowReader::ask_for_unit(const Metric& metric) const {
  using Answers = std::vector<Question::Answer>;
  std::ignore = cell_or_option("unit", &ImportFile::unit, [&] {
    return metric.unit == "s" ? Answers{{"s", "s", "Seconds"},
                                        {"ms", "ms", "Milliseconds"},
                                        {"us", "us", "Microseconds"},
                                        {"ns", "ns", "Nanoseconds"}}
                              : Answers{{"op/s", "op/s", "Each second"},
                                        {"kop/s", "kop/s", "Thousands a second"},
                                        {"Mop/s", "Mop/s", "Millions a second"}};
  });
}

std::optional<double> RowReader::read_figure(const char* column, const Metric& metric) {
  const std::string text = cell(column);
  if (text.empty()) {
    return std::nullopt;
  }
  const auto [number, own_unit] = number_and_unit(text);
  if (number.empty()) {
    throw InputError(fmt::format("the {} '{:.40}' is not a number", column, text));
  }
  std::optional<double> factor;
  for (const std::string& unit :
       {own_unit, cell("unit").empty() ? file_.unit : without_guard(cell("unit")), header_.value_unit}) {
    if (!unit.empty()) {
      const double implied = unit_factor(unit, metric);
      require_input(factor.value_or(implied) == implied, "the value is given two different units");
      factor = implied;
      if (implied != 1 && !noted_.contains("unit " + unit)) {
        note_once("unit " + unit, fmt::format("converted {} to {}", unit, metric.unit));
      }
    }
  }
  const Quantity quantity = quantity_of(metric);
  if (!factor && quantity == Quantity::Time && !header_.sizes.empty()) {
    ask_for_unit(metric);
  } else if (!factor && quantity != Quantity::Other && !is_ours_ &&
             !noted_.contains("no unit " + metric.name) && (quantity == Quantity::Time || header_.typeset)) {
    note_once("no unit " + metric.name,
              fmt::format("read {} in {}, since no unit is given", metric.name, metric.unit));
  }
  const std::optional<double> value = numbers_.read(
      number, record_.line, quantity == Quantity::Count && factor.value_or(1) == 1 && !is_ours_);
  if (!value) {
    throw InputError(fmt::format("the {} '{:.40}' is not a number", column, text));
  }
  if (*value < 0 && quantity != Quantity::Other) {
    throw InputError(fmt::format("the {} is {:.40}, but {} cannot be negative", column, text, metric.name));
  }
  const double figure = rescaled(*value, factor.value_or(1));
  require_input(std::isfinite(figure), "the value is too large");
  return figure;
}

void RowReader::read_measurement(const StudyDescription& study, PointResult& result) {
  const std::string name = cell_or_option("metric", &ImportFile::metric, [&] {
    return answers_of(study.metrics, &Metric::name, &Metric::label);
  });
  const Metric* found = find_named(study.metrics, name, &Metric::name, &Metric::label);
  const Metric& metric = found != nullptr ? *found : study.metric(name);
  const std::optional<double> value = read_figure("value", metric);
  require_input(value.has_value(), "the value is missing. Fill it in, or delete the row");

  const std::string origin = is_ours_ ? folded(cell("origin")) : "";
  Measurement& measurement = result.measurements.emplace_back(
      Measurement{metric.name, *value, origin.empty() ? Origin::Imported : origin_named(origin)});
  const std::optional<double> low = read_figure("ci_low", metric);
  const std::optional<double> high = read_figure("ci_high", metric);
  require_input(low.has_value() == high.has_value() && low <= high,
                "an interval needs ci_low and ci_high, in that order");
  if (low) {
    measurement.confidence = {*low, *high};
  }
  const std::string samples = cell("samples");
  const std::optional<int64_t> count = samples.empty() ? 0 : numbers_.read_whole(samples, record_.line);
  const std::optional<double> min = read_figure("min", metric);
  const std::optional<double> max = read_figure("max", metric);
  require_input(count >= 0, "`samples` takes the number of samples");
  if (min && max) {
    keep_spread(result, metric.name, {*count, {*min, *max}});
  }
}

}  // namespace mulbench
