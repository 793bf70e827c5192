// A whole figure, laid out and painted by QCustomPlot, the same way for the window and for every picture.
#pragma once

#include <QRect>

#include "app/ui/chart/figure.h"

namespace mulbench::ui {

// Where things came to lie, in the chart's pixels.
struct Drawing {
  std::vector<Frame> frames = {Frame{}};  // one for each panel
  std::vector<QSize> rooms = {QSize()};   // of each panel with its labels
  QRect plots = {};
  std::vector<QRect> legend = {};  // a cell for each key
};

// `size` must be as high as the Page needs. Each of its pixels is `scale` of the device's. Empty if the
// device cannot be painted.
std::optional<Drawing> paint(const ChartFigure& figure, QPaintDevice& device, QSize size, double scale = 1);

}  // namespace mulbench::ui
