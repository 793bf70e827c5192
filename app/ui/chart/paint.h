// Paints a chart's marks inside its axes. Shapes are cut to the plot here, since Qt's SVG has no clipping,
// and a chart with more points than pixels is thinned to what can be seen.
#pragma once

#include "app/ui/chart/frame.h"
#include "app/ui/chart/series_style.h"

namespace mulbench::ui {

struct Scene {
  const ChartData& data;
  const ChartSpec& spec;
  const Marks& marks;
  const Frame& frame;
  const Look& look;

  [[nodiscard]] const ChartPoint& point_of(const Mark& mark) const {
    return data.series[mark.series].points[mark.point];
  }
};

void paint_lines(QPainter& painter, const Scene& scene);
void paint_dots(QPainter& painter, const Scene& scene);
// Both upright bars and rows.
void paint_bars(QPainter& painter, const Scene& scene);
void paint_cells(QPainter& painter, const Scene& scene);

// The mark's confidence interval, if it has one.
void paint_whisker(QPainter& painter, const Scene& scene, const Mark& mark, const QColor& colour);

// To the right of the plot: for the value at the end of each row, and for a heat map's key.
inline constexpr int kRoomForValues = 52;
inline constexpr int kRoomForKey = 108;

}  // namespace mulbench::ui
