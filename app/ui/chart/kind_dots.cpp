// A trade-off with its Pareto front, or series that are too many for lines.
#include <algorithm>

#include "app/ui/chart/kind.h"

namespace mulbench::ui {

namespace {

constexpr size_t kMostDots = 2000;  // more are drawn as a cloud of small squares
constexpr double kDotSize = 3;

bool suits_dots(const ChartData& data, const ChartSpec& spec) {
  return data.folded || spec.kind == ChartKind::Scatter;
}

Marks place_dots(const ChartData& data, const ChartSpec& spec, std::optional<size_t> panel) {
  const bool scatter = spec.kind == ChartKind::Scatter;
  return plain_marks(data, panel, !scatter && (!data.x_is_numeric || spec.kind != ChartKind::Lines),
                     scatter && spec.log_scale, spec.log_scale);
}

Frame fit_dots(const Scene& scene, const Zoom& zoom, QSizeF size) {
  if (scene.spec.kind != ChartKind::Scatter) {
    return kLinesKind.fit(scene, zoom, size);
  }
  Interval extent = kNoExtent;
  for (const auto& series : scene.marks.by_series) {
    for (const Mark& mark : series) {
      widen(extent, mark.x);
    }
  }
  Frame frame{number_scale(extent, scene.marks.logarithmic, Floor::Data, zoom.x,
                           size.width() / kPixelsPerTickAcross, scene.data.x_label, scene.data.x_unit)};
  frame.y = value_scale(scene, frame.x, Floor::Data, zoom.y, size.height());
  return frame;
}

// Leaves one dot in each patch of the plot, that of the last series there.
void thin_cloud(std::vector<std::vector<Mark>>& shown, const Frame& frame) {
  const auto columns = static_cast<size_t>(frame.area.width() / kDotSize) + 2;
  std::vector<bool> taken(columns * (static_cast<size_t>(frame.area.height() / kDotSize) + 2));
  for (size_t series = shown.size(); series-- > 0;) {
    std::erase_if(shown[series], [&](const Mark& mark) {
      const QPointF patch = (frame.pixel_of(mark) - frame.area.topLeft() + QPointF(0.5, 0.5)) / kDotSize;
      auto is_taken = taken[static_cast<size_t>(patch.y()) * columns + static_cast<size_t>(patch.x())];
      const bool was_taken = is_taken;
      is_taken = true;
      return was_taken;
    });
  }
}

void draw_dots(const Scene& scene, const Frame& frame, Plot& plot) {
  if (scene.panel < scene.data.fronts.size()) {
    Curve steps = scene.data.fronts[scene.panel];
    for (auto& [x, y] : steps) {
      x = std::clamp(x, frame.x.low, frame.x.high);
      y = std::clamp(y, frame.y.low, frame.y.high);
    }
    plot.line(steps, QPen(scene.look.theme->muted, 1.2, Qt::SolidLine, Qt::FlatCap), "Pareto front");
  }
  Marks shown = scene.marks;
  for (std::vector<Mark>& series : shown.by_series) {
    std::erase_if(series, [&](const Mark& mark) { return !frame.shows(mark); });
  }
  const bool is_cloud = shown.count() > kMostDots;
  if (is_cloud) {
    thin_cloud(shown.by_series, frame);
  }
  std::vector<SeriesStyle> styles =
      styles_of(scene.data, Sample::Marker, scene.look, scene.data.folded ? 0.7 : 1.2);
  for (size_t series = 0; series < styles.size(); ++series) {
    SeriesStyle& style = styles[series];
    if (is_cloud) {
      style = {.marker_outline = QPen(style.marker_outline.color(), kDotSize, Qt::SolidLine, Qt::SquareCap)};
    } else {
      plot.whiskers(whiskers_of(scene, frame, shown.by_series[series]), style.marker_outline.color());
    }
    plot.markers(curve_of(shown.by_series[series]), style, scene.data.series[series].label);
  }
}

}  // namespace

const Kind kDotsKind{suits_dots, Sample::Marker, place_dots, fit_dots, marker_box, draw_dots};

}  // namespace mulbench::ui
