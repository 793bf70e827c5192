#include "engine/report/summary.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/chart/value_labels.h"
#include "engine/errors.h"
#include "engine/support/lists.h"

namespace mulbench {
namespace {

bool is_whole(double value) {
  return value == std::floor(value);
}

// How the numbers of one quantity are written.
class Notation {
 public:
  Notation(std::vector<double> values, const std::string& unit) {
    if (unit == "s") {
      std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
      const double middle = values[values.size() / 2];
      for (const char* smaller : {"ms", "µs", "ns"}) {
        if (middle > 0 && middle * factor_ < 1) {
          factor_ *= 1000;
          unit_ = smaller;
        }
      }
    }
    counts_ =
        unit != "s" && unit != "times" && 2 * std::ranges::count_if(values, is_whole) > std::ssize(values);
    grouped_ = std::ranges::any_of(values, [this](double value) { return std::abs(value * factor_) >= 1e5; });
  }

  [[nodiscard]] std::string label(const std::string& in_base_unit) const {
    const std::string name = in_base_unit.substr(0, in_base_unit.rfind(" (s)"));
    return unit_.empty() ? in_base_unit : fmt::format("{} ({})", name, unit_);
  }

  [[nodiscard]] double factor() const { return factor_; }
  [[nodiscard]] std::string unit(const std::string& base_unit) const {
    return unit_.empty() ? base_unit : unit_;
  }

  // Four significant digits, and all those of a count.
  [[nodiscard]] Summary::Figure figure(double value, const std::optional<Interval>& confidence) const {
    const double scaled = value * factor_;
    const int magnitude = scaled == 0 ? 3 : static_cast<int>(std::floor(std::log10(std::abs(scaled))));
    if (magnitude < -5 || magnitude > 15) {
      return {scaled, fmt::format("{:.3e}", scaled)};
    }
    const int decimals = counts_ && is_whole(value) ? 0 : std::max(0, 3 - magnitude);
    std::string text = digits(scaled, decimals);
    if (confidence) {
      text += " ± " + digits(std::max(value - confidence->low, confidence->high - value) * factor_, decimals);
    }
    return {scaled, text};
  }

  [[nodiscard]] Summary::Figure figure(const ChartPoint& point) const {
    Summary::Figure plain = figure(point.y, point.confidence);
    return {plain.value, plain.text + (point.disturbed ? std::string(" ") + kDisturbedMark : ""),
            point.disturbed};
  }

 private:
  [[nodiscard]] std::string digits(double value, int decimals) const {
    std::string text = fmt::format("{:.{}f}", std::abs(value), decimals);
    for (size_t at = std::min(text.find('.'), text.size()); grouped_ && at > 3;) {
      text.insert(at -= 3, kThinSpace);
    }
    return (value < 0 ? "−" : "") + text;
  }

  double factor_ = 1;
  std::string unit_;
  bool counts_ = false;
  bool grouped_ = false;
};

class Summariser {
 public:
  Summariser(std::span<const Run* const> runs, const ChartData& chart, const ChartSpec& spec)
      : runs_(runs), chart_(chart), spec_(spec) {
    for (const ChartSeries& series : chart.series) {
      for (const ChartPoint& point : series.hidden ? std::span<const ChartPoint>() : series.points) {
        shown_.emplace_back(&series, &point);
      }
    }
  }

  Summary build() {
    if (shown_.empty()) {
      throw InputError(fmt::format("run {} has no {} to put in a table. {}", runs_.front()->header.id,
                                   chart_.y_label,
                                   joined(chart_.notes.empty() ? chart_.hints : chart_.notes, " ")));
    }
    if (chart_.folded) {
      throw InputError("the chart has too many series for a table. Keep to fewer values, or export CSV");
    }
    const Notation notation = notation_of(&ChartPoint::y, chart_.unit);
    const std::string quantity = notation.label(chart_.y_label);
    summary_.row_heading = chart_.series_label;
    summary_.unit = notation.unit(chart_.unit);
    summary_.notes = chart_.notes;
    add_caption(quantity);
    add_papers();
    if (is_scatter()) {
      add_pairs(notation, quantity);
    } else if (spec_.kind == ChartKind::Stacked || chart_.across_studies) {
      add_bars(notation);
    } else {
      add_grid(notation, quantity);
    }
    if (std::ranges::any_of(shown_, [](const auto& each) { return each.second->confidence.has_value(); })) {
      summary_.notes.emplace_back("A timing is a median, ± the wider side of its 95% confidence interval.");
    }
    return std::move(summary_);
  }

 private:
  [[nodiscard]] bool is_scatter() const { return spec_.kind == ChartKind::Scatter && !chart_.across_studies; }

  [[nodiscard]] Notation notation_of(double ChartPoint::* coordinate, const std::string& unit) const {
    std::vector<double> values;
    values.reserve(shown_.size());
    for (const auto& [series, point] : shown_) {
      values.push_back(point->*coordinate);
    }
    return {std::move(values), unit};
  }

  // The title ends in the metric's name, and the caption needs its unit as well.
  void add_caption(const std::string& quantity) {
    const size_t colon = chart_.title.rfind(": ");
    std::string subject = chart_.title;
    std::string conditions = chart_.subtitle;
    if (is_scatter()) {  // whose subtitle ends in a corner of the picture
      conditions.erase(conditions.find(" · ") == std::string::npos ? 0 : conditions.rfind(" · "));
    } else if (colon != std::string::npos && quantity.starts_with(subject.substr(colon + 2))) {
      subject = subject.substr(0, colon + 2) + quantity;
    }
    for (size_t at = 0; (at = conditions.find(" · ", at)) != std::string::npos;) {
      conditions.replace(at, std::string_view(" · ").size(), ", ");
    }
    subject = spec_.edits.title.value_or(subject);
    summary_.caption = spec_.edits.caption.value_or(
        conditions.empty() ? subject + '.' : fmt::format("{}; {}.", subject, conditions));
  }

  void add_papers() {
    for (const std::string& id : chart_.papers) {
      for (const Run* run : runs_) {
        const Paper* paper = run->study.literature.find_paper(id);
        if (paper != nullptr && std::ranges::count(summary_.papers, id, &Paper::id) == 0) {
          summary_.papers.push_back(*paper);
        }
      }
    }
  }

  // A row for each series and a column for each x, or one column where x is what names the series.
  void add_grid(const Notation& notation, const std::string& quantity) {
    const bool one_column = spec_.x_axis == spec_.series_axis;
    std::ranges::stable_sort(shown_, {}, [](const auto& each) { return each.second->panel; });
    std::map<size_t, size_t> columns;
    for (const auto& [series, point] : shown_) {
      columns[one_column ? 0 : point->x_index];
    }
    for (auto& [x_index, column] : columns) {
      column = summary_.columns.size();
      summary_.columns.push_back(one_column ? quantity : abbreviated(chart_.x_values.at(x_index)));
    }
    summary_.column_heading = one_column ? "" : chart_.x_label;
    for (const auto& [series, point] : shown_) {
      const size_t column = columns.at(one_column ? 0 : point->x_index);
      const std::string panel = chart_.panels.empty() ? "" : chart_.panels[point->panel] + ": ";
      row_for(panel + series->label, *series, *point, column).figures[column] = notation.figure(*point);
    }
  }

  // A row for each bar, since bars have long names, and a column for each part.
  void add_bars(const Notation& notation) {
    const bool one_column = chart_.across_studies;
    summary_.row_heading = chart_.x_label;
    for (const auto& [series, point] : shown_) {
      add_once(summary_.columns, one_column ? notation.label(chart_.y_label) : series->label);
    }
    std::ranges::stable_sort(shown_, {}, [](const auto& each) { return each.second->x_index; });
    for (const auto& [series, point] : shown_) {
      const size_t column = one_column ? 0 : index_of(summary_.columns, series->label);
      const std::string study = one_column ? series->label + ": " : "";
      row_for(study + to_string(chart_.x_values.at(point->x_index)), *series, *point, column)
          .figures[column] = notation.figure(*point);
    }
    if (!one_column) {
      for (Summary::Row& row : summary_.rows) {
        double total = 0;
        for (const auto& [column, figure] : row.figures) {
          total += figure.value;
        }
        row.figures[summary_.columns.size()] = notation.figure(total / notation.factor(), std::nullopt);
      }
      summary_.columns.emplace_back("Total");
    }
  }

  [[nodiscard]] std::string x_in_words(const Value& value) const {
    const StudyDescription& study = runs_.front()->study;
    const auto axis = std::ranges::find(study.axes, spec_.x_axis, &Axis::name);
    return axis == study.axes.end() ? abbreviated(value) : value_label(study, *axis, value);
  }

  // A row for each point of a scatter.
  void add_pairs(const Notation& notation, const std::string& quantity) {
    const Notation across = notation_of(&ChartPoint::x, chart_.x_unit);
    summary_.unit.clear();
    summary_.columns = {across.label(chart_.x_label), quantity};
    for (const auto& [series, point] : shown_) {
      std::string label = series->label;
      if (chart_.x_values.size() > 1 && spec_.x_axis != spec_.series_axis) {
        label += ", " + x_in_words(chart_.x_values.at(point->x_index));
      }
      row_for(label, *series, *point, 0).figures = {{0, across.figure(point->x, std::nullopt)},
                                                    {1, notation.figure(*point)}};
    }
  }

  // A paper may give a point in two of its tables, and then the second goes on a row of its own.
  Summary::Row& row_for(std::string label, const ChartSeries& series, const ChartPoint& point,
                        size_t column) {
    const std::string origin = fmt::format(" ({})", to_string(point.origin));
    for (size_t at = 0; (at = label.find(origin, at)) != std::string::npos;) {
      label.erase(at, origin.size());
    }
    const auto [found, is_new] = rows_.try_emplace({label, point.origin}, summary_.rows.size());
    if (is_new || summary_.rows[found->second].figures.contains(column)) {
      const auto paper = std::ranges::find_if(
          summary_.papers, [&](const Paper& each) { return point.source.starts_with(each.citation); });
      found->second = summary_.rows.size();
      summary_.rows.push_back(
          {label, point.origin, series.kind, paper == summary_.papers.end() ? "" : paper->id});
    }
    return summary_.rows[found->second];
  }

  std::span<const Run* const> runs_;
  const ChartData& chart_;
  const ChartSpec& spec_;
  std::vector<std::pair<const ChartSeries*, const ChartPoint*>> shown_;
  std::map<std::pair<std::string, Origin>, size_t> rows_;
  Summary summary_;
};

}  // namespace

std::string Summary::Row::text_at(size_t column) const {
  const auto found = figures.find(column);
  return found == figures.end() ? "–" : found->second.text;
}

std::vector<Summary::Block> Summary::blocks(size_t letters) const {
  constexpr size_t kGap = 3;
  constexpr size_t kOriginAndCitation = 15;
  constexpr size_t kLeastColumns = 3;
  size_t left = 0;
  std::vector<size_t> widths(columns.size());
  for (const Row& row : rows) {
    left = std::max(left, letter_count(row.label) + kOriginAndCitation);
    for (const auto& [column, figure] : row.figures) {
      widths[column] =
          std::max({widths[column], letter_count(figure.text) + kGap, letter_count(columns[column]) + kGap});
    }
  }
  const size_t room = letters - std::min(letters, left);
  const bool fits = std::reduce(widths.begin(), widths.end()) <= room;
  const size_t most = fits ? columns.size() : std::max(kLeastColumns, room / std::ranges::max(widths));
  const size_t count = (columns.size() + most - 1) / most;
  std::vector<Block> all;
  for (size_t index = 0, first = 0; index < count; ++index) {
    const size_t width = (columns.size() - first + count - index - 1) / (count - index);
    const std::span<const size_t> own = std::span(widths).subspan(first, width);
    Block& block =
        all.emplace_back(Block{first, first + width, {}, std::reduce(own.begin(), own.end(), left)});
    for (const Row& row : rows) {
      if (row.figures.lower_bound(block.first) != row.figures.lower_bound(block.end)) {
        block.rows.push_back(&row);
      }
    }
    first = block.end;
  }
  return all;
}

Summary summarise_chart(std::span<const Run* const> runs, const ChartData& chart, const ChartSpec& spec) {
  return Summariser(runs, chart, spec).build();
}

Table to_table(const Summary& summary) {
  Table table{{summary.row_heading, "Origin"}};
  table.columns.insert(table.columns.end(), summary.columns.begin(), summary.columns.end());
  if (!summary.unit.empty()) {
    table.columns.emplace_back("Unit");
  }
  for (const Summary::Row& row : summary.rows) {
    std::vector<Cell>& cells = table.rows.emplace_back(table.columns.size());
    cells.back() = summary.unit;
    cells[0] = row.label;
    cells[1] = std::string(to_string(row.origin));
    for (const auto& [column, figure] : row.figures) {
      cells[column + 2] =
          figure.disturbed ? Cell(fmt::format("{} ({})", figure.value, kDisturbed)) : figure.value;
    }
  }
  return table;
}

}  // namespace mulbench
