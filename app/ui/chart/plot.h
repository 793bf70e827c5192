// What a kind of chart can put inside its axes, in the chart's own units. QCustomPlot draws it, or it is
// written down for pgfplots.
#pragma once

#include <span>

#include "app/ui/chart/scale.h"
#include "app/ui/chart/series_style.h"

namespace mulbench::ui {

struct Bar {
  double key;
  double length;
};

struct Whisker {
  double key;
  double value;
  Interval interval;
};

struct HeatCell {
  double x;
  double y;
  double value;
};

struct Label {
  QPointF at;
  QString text;
  Qt::Alignment anchor;  // the side of the text that is at the point, before it is turned
  QColor colour;
  bool upright = false;
  int gap = 2;  // pixels around the text
  QColor backdrop = {};
};

// Where the bars lie on their side, keys run down the picture and values across.
class Plot {
 public:
  virtual ~Plot() = default;

  // Its x values ascend, or else descend. `name` is for a reader of the source.
  virtual void line(const Curve& curve, const QPen& pen, const std::string& name = {}) = 0;
  virtual void markers(const Curve& points, const SeriesStyle& style, const std::string& name = {}) = 0;
  virtual void band(const Curve& low, const Curve& high, const QColor& colour) = 0;
  // Bars that lie on their side start where the last call's end.
  virtual void bars(std::span<const Bar> bars, double width, const SeriesStyle& style,
                    const std::string& name) = 0;
  virtual void whiskers(std::span<const Whisker> whiskers, const QColor& colour) = 0;
  // With a key to the shades, whose colours are evenly spaced.
  virtual void cells(std::span<const HeatCell> cells, const Scale& shades, std::span<const QRgb> colours) = 0;
  virtual void label(const Label& label) = 0;
};

}  // namespace mulbench::ui
