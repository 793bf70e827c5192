// The words around a plot: title, subtitle, legend and notes. The window and every export share this layout.
#pragma once

#include <QStringList>

#include "app/ui/chart/legend.h"

namespace mulbench::ui {

class Captions {
 public:
  struct Layout {
    QRect plot;
    std::vector<QRect> legend;  // a cell for each entry
    int notes_top = 0;
  };

  Captions() = default;
  Captions(const ChartData& data, const Marks& marks, const Look& look);

  [[nodiscard]] const Legend& legend() const { return legend_; }
  // The least height at which nothing is cut off and the plot is still readable.
  [[nodiscard]] int height_for(int width) const;
  // `size` must be at least that high.
  [[nodiscard]] Layout lay_out(QSize size) const;
  void paint(QPainter& painter, const Layout& layout, int width) const;

 private:
  [[nodiscard]] int inner(int width) const { return width - 2 * margin_; }
  [[nodiscard]] int heading_height(int width) const;
  [[nodiscard]] int notes_height(int width) const;
  // The ways to set the legend beside the plot, narrowest first.
  [[nodiscard]] std::vector<Legend::Layout> legends_beside(int width) const;

  QString title_;
  QString subtitle_;
  QStringList notes_;
  Legend legend_;
  Look look_;
  int margin_ = 0;
  int least_plot_height_ = 0;
};

}  // namespace mulbench::ui
