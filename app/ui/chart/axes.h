// A plot's axes, grid and labels. Only axes.cpp sees QCustomPlot, whose header is slow to compile.
#pragma once

#include <functional>
#include <memory>

#include "app/ui/chart/frame.h"
#include "app/ui/widgets/theme.h"

class QCustomPlot;
class QPaintDevice;
class QPainter;

namespace mulbench::ui {

struct AxesLayout {
  QRect place;  // of the plot with its labels
  QString x_label;
  QString y_label;
  bool x_grid = true;
  bool y_grid = true;
  int right_margin = 0;
};

class Axes {
 public:
  Axes();
  ~Axes();

  // Opens the device and lets `backdrop` paint it. Then draws the axes, sets the frame's area to what they
  // enclose, and calls `contents`. False if the device cannot be painted.
  using Step = std::function<void(QPainter&)>;
  bool paint(QPaintDevice& device, const Step& backdrop, const AxesLayout& layout, const Theme& theme,
             Frame& frame, const Step& contents);

 private:
  std::unique_ptr<QCustomPlot> plot_;
};

}  // namespace mulbench::ui
