// The kinds of picture. Each is one file, and one row of the table in kind.cpp.
#pragma once

#include "app/ui/chart/frame.h"
#include "app/ui/chart/plot.h"

namespace mulbench::ui {

// One panel of a chart.
struct Scene {
  const ChartData& data;
  const ChartSpec& spec;
  const Marks& marks;
  const Look& look;
  size_t panel = 0;

  [[nodiscard]] const ChartPoint& point_of(const Mark& mark) const {
    return data.series[mark.series].points[mark.point];
  }
};

struct Kind {
  bool (*suits)(const ChartData& data, const ChartSpec& spec);
  Sample sample;  // in the legend
  Marks (*place)(const ChartData& data, const ChartSpec& spec, std::optional<size_t> panel);
  // The scales for a plot of about this size in pixels. Unless y is zoomed too, it fits what a zoom in x
  // leaves.
  Frame (*fit)(const Scene& scene, const Zoom& zoom, QSizeF size);
  // What the mouse can hit, in pixels. It may reach outside the plot.
  QRectF (*box)(const Frame& frame, const Marks& marks, const Mark& mark);
  void (*draw)(const Scene& scene, const Frame& frame, Plot& plot);
};

extern const Kind kLinesKind;
extern const Kind kDotsKind;
extern const Kind kBarsKind;
extern const Kind kLogBarsKind;
extern const Kind kRowsKind;
extern const Kind kLogRowsKind;
extern const Kind kCellsKind;

const Kind& kind_of(const ChartData& data, const ChartSpec& spec);

// What the kinds share:

// For the values and their intervals, at the marks that `keys` shows.
Scale value_scale(const Scene& scene, const Scale& keys, Floor floor, const std::optional<Interval>& zoom,
                  double pixels, bool lies = false);
QRectF marker_box(const Frame& frame, const Marks& marks, const Mark& mark);
Curve curve_of(std::span<const Mark> marks);
std::vector<Whisker> whiskers_of(const Scene& scene, const Frame& frame, std::span<const Mark> marks);
void flag_disturbed(const Scene& scene, const Frame& frame, Plot& plot);

}  // namespace mulbench::ui
