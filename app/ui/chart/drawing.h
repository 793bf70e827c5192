// A whole chart, painted the same way for the window and for every kind of picture.
#pragma once

#include "app/ui/chart/axes.h"
#include "app/ui/chart/captions.h"

namespace mulbench::ui {

class Drawing {
 public:
  void set_chart(ChartData data, const ChartSpec& spec, const Look& look);
  void set_zoom(const Zoom& zoom);

  [[nodiscard]] const ChartData& chart() const { return data_; }
  [[nodiscard]] const Marks& marks() const { return marks_; }
  [[nodiscard]] const Captions& captions() const { return captions_; }
  [[nodiscard]] const Theme& theme() const { return *look_.theme; }
  [[nodiscard]] Zoom zoom() const { return {spec_.x_range, spec_.y_range}; }

  // `size` is in the chart's pixels, each of which is `scale` of the device's. False if it cannot be painted.
  bool paint(QPaintDevice& device, QSize size, double scale);
  // These three are as last painted. The last has the scales of the chart with no zoom.
  [[nodiscard]] const Captions::Layout& layout() const { return layout_; }
  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] Frame whole_frame() const;

 private:
  [[nodiscard]] AxesLayout axes_layout() const;
  [[nodiscard]] QSizeF likely_area() const;
  void paint_marks(QPainter& painter) const;

  ChartData data_;
  ChartSpec spec_;
  Look look_;
  Marks marks_;
  Captions captions_;
  Captions::Layout layout_;
  Frame frame_;
  Axes axes_;
};

}  // namespace mulbench::ui
