// What goes where in a figure of a given width. QCustomPlot wraps no text, and does not choose a legend's
// columns.
#pragma once

#include <QFont>

#include "app/ui/chart/figure.h"

namespace mulbench::ui {

inline constexpr int kSpacing = 4;
inline constexpr int kKeyPadding = 6;
inline constexpr int kKeyColumnGap = 10;

class Page {
 public:
  struct Words {
    QString text;
    QFont font;
    QColor colour;
  };
  struct LegendShape {
    int rows = 0;
    QSize size = {0, 0};
    bool is_beside = false;
  };

  Page(const ChartFigure& figure, int full_width);

  // At which nothing is cut off and the plots are still readable.
  [[nodiscard]] int least_height() const;
  [[nodiscard]] bool has_legend_inside() const;
  // Beside the plots in as few columns as will do, or else under them in as many as fit.
  [[nodiscard]] LegendShape legend_for(int height) const;
  [[nodiscard]] int panel_columns(const LegendShape& legend) const;

  int margin;
  int width;  // inside the margins
  QSize icon;
  std::vector<Words> above;
  std::vector<Words> below;
  QStringList key_labels;
  std::vector<QSize> key_sizes;

 private:
  void add(std::vector<Words>& list, Words words);
  [[nodiscard]] LegendShape in_columns(int columns, bool is_beside = false) const;
  [[nodiscard]] int height_needed(int height) const;

  const ChartFigure& figure_;
  int panel_height_;
  int words_height_;
};

}  // namespace mulbench::ui
