// The list of a chart's series, in columns.
#pragma once

#include <QRect>

#include "app/ui/chart/series_style.h"

namespace mulbench::ui {

class Legend {
 public:
  struct Entry {
    size_t series;
    QString label;
    int width;  // with its sample, on one line
    bool hidden;
    SeriesStyle style;
  };
  struct Layout {
    std::vector<QRect> cells;  // of each entry
    QSize size = {0, 0};
  };

  Legend() = default;
  // Only the window lists hidden series, so that they can be brought back.
  Legend(const ChartData& data, Form form, const Look& look);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  // A label that is wider than `most_width` wraps.
  [[nodiscard]] Layout in_columns(int columns, int most_width) const;
  // In as many columns as the width takes.
  [[nodiscard]] Layout within(int width) const;
  void paint(QPainter& painter, const std::vector<QRect>& cells) const;

 private:
  void paint_sample(QPainter& painter, const SeriesStyle& style, QPointF centre) const;

  std::vector<Entry> entries_;
  Form form_ = Form::Lines;
  int sample_width_ = 0;
  const Theme* theme_ = &light_theme();
};

}  // namespace mulbench::ui
