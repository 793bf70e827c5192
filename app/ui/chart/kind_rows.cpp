// Bars that lie on their side, so that long names can be read: stacks, and runs of different studies.
#include <algorithm>

#include "app/ui/chart/lettering.h"
#include "app/ui/chart/panel.h"

namespace mulbench::ui {
namespace {

constexpr int kRoomForValues = 52;

bool suits_rows(const ChartData& data, const ChartSpec& spec) {
  return data.across_studies || spec.kind == ChartKind::Stacked;
}

// Parts below zero stack to the left. They add up only on a linear scale.
Marks place_rows(const ChartData& data, const ChartSpec& spec, std::optional<size_t> panel) {
  const bool as_dots = spec.log_scale && data.across_studies;
  Marks marks =
      with_points({{}, as_dots ? Sample::Marker : Sample::Bar, as_dots, true, true, 0.72}, data, panel);
  std::vector<Interval> ends(data.x_values.size());
  for (Mark& mark : std::views::join(marks.by_series)) {
    Interval& row = ends.at(static_cast<size_t>(mark.key));
    double& end = mark.value < 0 ? row.low : row.high;
    mark.base = end;
    mark.value = end += mark.value;
  }
  return marks;
}

void fit_rows(Panel& panel, const Marks& marks) {
  panel.keys.fit_rows(panel.figure.data.x_values, true);
  panel.fit_values(marks, Floor::Zero);
  panel.setMinimumMargins(panel.minimumMargins() | QMargins(0, 0, kRoomForValues, 0));
}

// In a stack the series is the part, so a bar that is not ours shows it by its own paler fill.
SeriesStyle in_outline(SeriesStyle style) {
  style.hatch_colour = style.bar_fill.color().darker(130);
  style.bar_outline = QPen(style.hatch_colour, 1);
  style.bar_fill = faded(style.bar_fill.color(), 0.25F);
  return style;
}

void label_rows(Panel& panel) {
  std::map<double, std::pair<double, double>> rows;  // the sum, and how far the row reaches
  for (const Mark& mark : panel.marks.all()) {
    auto& [sum, reach] = rows[mark.key];
    sum += panel.figure.point_of(mark).y;
    reach = std::max({reach, mark.value, panel.interval_of(mark).value_or(Interval{}).high});
  }
  for (const auto& [row, ends] : rows) {
    const bool is_cut = !panel.values.shows(ends.second);
    if (panel.keys.shows(row) && (panel.figure.spec.edits.bar_values || is_cut)) {
      panel.add_label(row, std::clamp(ends.second, panel.values.low(), panel.values.high()),
                      (!is_cut ? "" : (ends.second < panel.values.low() ? "◀ " : "▶ ")) +
                          number_label(ends.first, 3, panel.figure.data.unit),
                      Qt::AlignLeft | Qt::AlignVCenter, 6);
    }
  }
}

void draw_rows(Panel& panel) {
  QCPBars* last = nullptr;
  const auto stack = [&](std::span<const Mark> marks, const SeriesStyle& style) {
    if (auto* bars = dynamic_cast<QCPBars*>(panel.add_series(marks, style))) {
      bars->moveAbove(std::exchange(last, bars));
    }
  };
  for (size_t series = 0; series < panel.marks.by_series.size(); ++series) {
    std::vector<Mark> marks = panel.marks.by_series[series];
    const auto theirs = std::ranges::stable_partition(marks, [&](const Mark& mark) {
      const Origin origin = panel.figure.point_of(mark).origin;
      return panel.figure.data.across_studies || (origin != Origin::Published && origin != Origin::Imported);
    });
    stack({marks.begin(), theirs.begin()}, style_of(panel.figure, series));
    stack(theirs, in_outline(style_of(panel.figure, series)));
    panel.add_whiskers(marks, panel.theme.text);
  }
  label_rows(panel);
}

}  // namespace

const Kind kRowsKind{suits_rows, place_rows, fit_rows, draw_rows};

}  // namespace mulbench::ui
