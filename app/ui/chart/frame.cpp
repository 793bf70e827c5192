#include "app/ui/chart/frame.h"

#include <algorithm>

namespace mulbench::ui {
namespace {

constexpr double kNarrowestZoom = 1e-6;

std::optional<Interval> zoom_along(double from, double to, const Scale& shown, const Scale& whole) {
  const double first = whole.share_of(shown.at_share(std::min(from, to)));
  const double width = std::max(whole.share_of(shown.at_share(std::max(from, to))) - first, kNarrowestZoom);
  if (!(width < 0.995)) {
    return std::nullopt;
  }
  const double start = std::clamp(first, 0.0, 1 - width);
  return whole.zoom_between(start, start + width);
}

}  // namespace

Zoom zoom_to(const QRectF& pixels, const Frame& shown, const Frame& whole) {
  const QRectF& area = shown.area;
  const auto across = [&](double x) { return (x - area.left()) / area.width(); };
  const auto up = [&](double y) {
    return (shown.downwards ? y - area.top() : area.bottom() - y) / area.height();
  };
  return {zoom_along(across(pixels.left()), across(pixels.right()), shown.x, whole.x),
          zoom_along(up(pixels.top()), up(pixels.bottom()), shown.y, whole.y)};
}

}  // namespace mulbench::ui
