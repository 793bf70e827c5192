// The plot's rectangle with its two scales: from a chart's units to pixels, and from pixels to a zoom.
#pragma once

#include <QRectF>

#include "app/ui/chart/marks.h"
#include "app/ui/chart/scale.h"

namespace mulbench::ui {

struct Zoom {
  std::optional<Interval> x = std::nullopt;
  std::optional<Interval> y = std::nullopt;

  bool operator==(const Zoom&) const = default;
};

struct Frame {
  Scale x = {};
  Scale y = {};
  bool downwards = false;  // rows count from the top
  int right_margin = 0;
  bool has_values = false;  // at the ends of its bars
  bool values_upright = false;
  QRectF area = {};

  [[nodiscard]] double across(double at) const { return area.left() + x.share_of(at) * area.width(); }
  [[nodiscard]] double up(double at) const {
    return downwards ? area.top() + y.share_of(at) * area.height()
                     : area.bottom() - y.share_of(at) * area.height();
  }
  [[nodiscard]] QPointF pixel_of(const Mark& mark) const { return {across(mark.x), up(mark.y)}; }
  [[nodiscard]] bool shows(const Mark& mark) const { return x.shows(mark.x) && y.shows(mark.y); }
  [[nodiscard]] QRectF between(QPointF one, QPointF other) const {
    return QRectF(QPointF(across(one.x()), up(one.y())), QPointF(across(other.x()), up(other.y())))
        .normalized();
  }
};

// The zoom that fills the plot with `pixels` of `shown`, moved to stay inside the `whole` chart.
Zoom zoom_to(const QRectF& pixels, const Frame& shown, const Frame& whole);

}  // namespace mulbench::ui
