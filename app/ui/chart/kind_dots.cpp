// A trade-off with its Pareto front, or series that are too many for lines.
#include <algorithm>

#include "app/ui/chart/panel.h"

namespace mulbench::ui {
namespace {

constexpr ptrdiff_t kMostDots = 2000;  // more are drawn as a cloud of small squares
constexpr int kDotSize = 3;

bool suits_dots(const ChartData& data, const ChartSpec& spec) {
  return data.folded || spec.kind == ChartKind::Scatter;
}

Marks place_dots(const ChartData& data, const ChartSpec& spec, std::optional<size_t> panel) {
  const bool scatter = spec.kind == ChartKind::Scatter;
  const bool in_slots = !scatter && (!data.x_is_numeric || spec.kind != ChartKind::Lines);
  return with_points({{}, Sample::Marker, spec.log_scale, in_slots}, data, panel, scatter && spec.log_scale);
}

void fit_dots(Panel& panel, const Marks& marks) {
  if (panel.figure.spec.kind != ChartKind::Scatter) {
    kLinesKind.fit(panel, marks);
    return;
  }
  Numbers across{.logarithmic = marks.logarithmic};
  std::ranges::for_each(marks.all(), [&](const Mark& mark) { widen(across.all, mark.key); });
  panel.keys.fit_numbers(across, panel.figure.data.x_label, panel.figure.data.x_unit);
  panel.fit_values(marks, Floor::Data);
}

// Leaves one dot in each patch of the plot, that of the last series there.
void thin_cloud(Marks& shown, const Panel& panel) {
  const int columns = panel.width() / kDotSize + 2;
  QBitArray taken(columns * (panel.height() / kDotSize + 2));
  for (std::vector<Mark>& series : std::views::reverse(shown.by_series)) {
    std::erase_if(series, [&](const Mark& mark) {
      const QPoint at = (panel.pixel_at(mark.key, mark.value) - panel.area().topLeft()).toPoint();
      const int patch = at.y() / kDotSize * columns + at.x() / kDotSize;
      const bool was_taken = taken[patch];
      taken.setBit(patch);
      return was_taken;
    });
  }
}

// The steps that cross the plot, cut off at its edges.
Curve steps_in_view(const Curve& front, const Panel& panel) {
  const auto inside = [&](const std::pair<double, double>& at) {
    return std::pair(std::clamp(at.first, panel.keys.low(), panel.keys.high()),
                     std::clamp(at.second, panel.values.low(), panel.values.high()));
  };
  Curve steps;
  for (size_t end = 1; end < front.size(); ++end) {
    const auto [x, y] = front[end];
    const bool crosses = x == front[end - 1].first ? panel.keys.shows(x) : panel.values.shows(y);
    if (crosses && inside(front[end - 1]) != inside(front[end])) {
      steps.insert(steps.end(), steps.empty() ? 1 : 0, inside(front[end - 1]));
      steps.push_back(inside(front[end]));
    }
  }
  return steps;
}

void draw_dots(Panel& panel) {
  const ChartData& data = panel.figure.data;
  if (panel.number < data.fronts.size()) {
    panel
        .add_graph(steps_in_view(data.fronts[panel.number], panel),
                   QPen(panel.theme.muted, 1.2, Qt::SolidLine, Qt::FlatCap))
        ->setName("Pareto front");
  }
  Marks shown = panel.marks;
  for (std::vector<Mark>& series : shown.by_series) {
    std::erase_if(series, [&](const Mark& mark) { return !panel.shows(mark); });
  }
  const bool is_cloud = shown.count() > kMostDots;
  if (is_cloud) {
    thin_cloud(shown, panel);
  }
  for (size_t series = 0; series < shown.by_series.size(); ++series) {
    SeriesStyle style = style_of(panel.figure, series, data.folded ? 0.7 : 1.2);
    const QColor colour = style.marker.pen().color();
    if (is_cloud) {
      style.marker = {QCPScatterStyle::ssDot, QPen(colour, kDotSize, Qt::SolidLine, Qt::SquareCap), {}, 1};
    } else {
      panel.add_whiskers(shown.by_series[series], colour);
    }
    panel.add_series(shown.by_series[series], style)->setAntialiasedScatters(!is_cloud);
  }
}

}  // namespace

const Kind kDotsKind{suits_dots, place_dots, fit_dots, draw_dots};

}  // namespace mulbench::ui
