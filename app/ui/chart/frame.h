// The plot's rectangle with its two scales: from a chart's units to pixels, and from pixels to a zoom.
#pragma once

#include <QRectF>

#include "app/ui/chart/marks.h"
#include "app/ui/chart/scale.h"

namespace mulbench::ui {

inline constexpr int kAxisFontPixels = 12;

struct Zoom {
  std::optional<Interval> x = std::nullopt;
  std::optional<Interval> y = std::nullopt;

  bool operator==(const Zoom&) const = default;
};

struct Frame {
  Scale x;
  Scale y;
  bool downwards = false;  // rows count from the top
  QRectF area = {};

  [[nodiscard]] double across(double at) const { return area.left() + x.share_of(at) * area.width(); }
  [[nodiscard]] double up(double at) const {
    return downwards ? area.top() + y.share_of(at) * area.height()
                     : area.bottom() - y.share_of(at) * area.height();
  }
  [[nodiscard]] QPointF pixel_of(const Mark& mark) const { return {across(mark.x), up(mark.y)}; }
  // The bar or the cell, or a square around the marker. It may reach outside `area`.
  [[nodiscard]] QRectF box_of(const Mark& mark, const Marks& marks) const;
};

// The scales for a plot of about this size. Unless y is zoomed too, it fits what a zoom in x leaves.
Frame fit_frame(const ChartData& data, const ChartSpec& spec, const Marks& marks, const Zoom& zoom,
                QSizeF size);

// The zoom that fills the plot with `pixels` of `shown`, moved to stay inside the `whole` chart.
Zoom zoom_to(const QRectF& pixels, const Frame& shown, const Frame& whole);

}  // namespace mulbench::ui
