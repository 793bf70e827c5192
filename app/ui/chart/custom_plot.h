// One panel's axes and marks, as QCustomPlot's axes, graphs, bars and items.
#pragma once

#include <qcustomplot.h>

#include "app/ui/chart/frame.h"
#include "app/ui/chart/plot.h"

namespace mulbench::ui {

// It lies over the marks.
inline constexpr const char* kTextLayer = "axes";

class CustomPlot : public Plot {
 public:
  // The panel goes into `cell`. QCustomPlot owns all that this makes.
  CustomPlot(QCPLayoutGrid& cell, const Theme& theme);

  [[nodiscard]] QCPAxisRect& panel() const { return *panel_; }
  // The frame must last while marks are added. `room` is the panel's, with its labels.
  void set_axes(const Frame& frame, const QString& title, QSize room);
  // Something with no points, whose icon a legend can show.
  QCPAbstractPlottable* sample(Sample sample, const SeriesStyle& style);

  void line(const Curve& curve, const QPen& pen, const std::string& name) override;
  void markers(const Curve& points, const SeriesStyle& style, const std::string& name) override;
  void band(const Curve& low, const Curve& high, const QColor& colour) override;
  void bars(std::span<const Bar> bars, double width, const SeriesStyle& style,
            const std::string& name) override;
  void whiskers(std::span<const Whisker> whiskers, const QColor& colour) override;
  void cells(std::span<const HeatCell> cells, const Scale& shades, std::span<const QRgb> colours) override;
  void label(const Label& label) override;

 private:
  QCPGraph* graph_of(const Curve& curve, bool lies = false);
  void set_axis(QCPAxis& axis, const Scale& scale, int room, double longest_label) const;

  QCPLayoutGrid& cell_;
  const Theme& theme_;
  QCPAxisRect* panel_;
  QCPAxis* x_;
  QCPAxis* y_;
  const Frame* frame_ = nullptr;
  QCPBars* last_bars_ = nullptr;
};

}  // namespace mulbench::ui
