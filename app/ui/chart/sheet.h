// A whole figure as a QCustomPlot, laid out the same way for the window, for pictures and for pgfplots.
#pragma once

#include "app/ui/chart/panel.h"

namespace mulbench::ui {

class Sheet : public QCustomPlot {
 public:
  explicit Sheet(ChartFigure shown = ChartFigure(), QWidget* parent = nullptr);

  // Makes all its parts anew, and is taller than `room` if the figure or `least_height` needs that. Returns
  // the height at which nothing is cut off and the plots are still readable.
  int lay_out(QSize room, int least_height = 0);

  ChartFigure figure;
  QCPLayoutGrid* grid = nullptr;  // of the panels
  std::vector<Panel*> panels;
  std::vector<QCPPlottableLegendItem*> keys;

 private:
  void add_words(const QString& text, const QFont& font, const QColor& colour, int width);
  QCPLegend* add_keys(QCPLayoutInset& holder, int width);
  int add_legend(QCPLayoutGrid& body, QSize room);
};

}  // namespace mulbench::ui
