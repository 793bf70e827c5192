// One plot of a figure. A kind of chart fills it with QCustomPlot's graphs, bars and items, which the plot
// owns.
#pragma once

#include "app/ui/chart/scale.h"
#include "app/ui/chart/series_style.h"

namespace mulbench::ui {

// It lies over the marks.
inline constexpr const char* kTextLayer = "axes";

class HatchedBars : public QCPBars {
 public:
  HatchedBars(QCPAxis* keys, QCPAxis* values, SeriesStyle look)
      : QCPBars(keys, values), style(std::move(look)) {}

  using QCPBars::getStackedBaseValue;

  SeriesStyle style;

 private:
  void draw(QCPPainter* painter) override;
  void drawLegendIcon(QCPPainter* painter, const QRectF& icon) const override;
  void hatch(QCPPainter& painter, const QRectF& bar) const;
};

class Panel : public QCPAxisRect {
 public:
  Panel(QCustomPlot* plot, const ChartFigure& whole, size_t place);

  [[nodiscard]] const Scale& x() const { return marks.lies ? values : keys; }
  [[nodiscard]] const Scale& y() const { return marks.lies ? keys : values; }
  [[nodiscard]] QRectF area() const { return rect().translated(0, -1); }
  [[nodiscard]] QPointF pixel_at(double key, double value) const;
  [[nodiscard]] bool shows(const Mark& mark) const {
    return keys.shows(mark.key) && values.shows(mark.value);
  }
  // What the mouse can hit. It may reach outside the plot.
  [[nodiscard]] QRectF box_of(const Mark& mark) const;
  // The mark's 95% interval. A log scale cuts it off at its foot.
  [[nodiscard]] std::optional<Interval> interval_of(const Mark& mark) const;

  // For the values and their intervals. Unless they are zoomed too, it fits what a zoom of the keys leaves.
  void fit_values(const Marks& fitted, Floor floor, double headroom = 0);
  void fit(const Marks& fitted);
  void fill();

  // The keys ascend, or else descend.
  QCPGraph* add_graph(const Curve& curve, const QPen& line = Qt::NoPen, const QCPScatterStyle& marker = {});
  // As bars, markers, or markers on a line, whichever the panel's marks are.
  QCPAbstractPlottable* add_series(std::span<const Mark> shown, const SeriesStyle& style);
  void add_whiskers(std::span<const Mark> shown, const QColor& colour);
  // `anchor` is the side of the text that is at the point, before it is turned upright.
  QCPItemText* add_label(double key, double value, const QString& text, Qt::Alignment anchor, int gap = 2,
                         bool upright = false);

  const ChartFigure& figure;
  const Theme& theme;
  const Marks& marks;
  size_t number;
  Scale keys;
  Scale values;
  bool has_values = false;  // at the ends of its bars
  bool values_upright = false;
  std::vector<QCPItemText*> labels;
};

}  // namespace mulbench::ui
