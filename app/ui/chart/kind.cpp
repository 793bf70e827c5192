#include "app/ui/chart/kind.h"

#include <algorithm>

namespace mulbench::ui {

namespace {

// The first that suits is taken.
constexpr std::array kKinds{&kLogRowsKind, &kRowsKind, &kCellsKind, &kDotsKind,
                            &kLogBarsKind, &kBarsKind, &kLinesKind};

}  // namespace

const Kind& kind_of(const ChartData& data, const ChartSpec& spec) {
  return **std::ranges::find_if(kKinds, [&](const Kind* kind) { return kind->suits(data, spec); });
}

Scale value_scale(const Scene& scene, const Scale& keys, Floor floor, const std::optional<Interval>& zoom,
                  double pixels, bool lies) {
  constexpr double kPixelsPerTickUp = 34;
  const bool logarithmic = scene.marks.logarithmic;
  Interval shown = kNoExtent;
  Interval rest = kNoExtent;
  for (const auto& series : scene.marks.by_series) {
    for (const Mark& mark : series) {
      Interval& extent = keys.shows(lies ? mark.y : mark.x) ? shown : rest;
      widen(extent, lies ? mark.x : mark.y);
      if (const auto& interval = scene.point_of(mark).confidence) {
        widen(extent, interval->high);
        widen(extent, logarithmic && interval->low <= 0 ? interval->high : interval->low);
      }
    }
  }
  return number_scale(shown.low <= shown.high ? shown : rest, logarithmic, floor, zoom,
                      pixels / (lies ? kPixelsPerTickAcross : kPixelsPerTickUp), scene.data.y_label,
                      scene.data.unit);
}

QRectF marker_box(const Frame& frame, const Marks& /*marks*/, const Mark& mark) {
  constexpr double kReach = 9;
  return {frame.pixel_of(mark) - QPointF(kReach, kReach), QSizeF(2 * kReach, 2 * kReach)};
}

Curve curve_of(std::span<const Mark> marks) {
  Curve curve(marks.size());
  std::ranges::transform(marks, curve.begin(), [](const Mark& mark) { return std::pair(mark.x, mark.y); });
  return curve;
}

std::vector<Whisker> whiskers_of(const Scene& scene, const Frame& frame, std::span<const Mark> marks) {
  const Scale& values = frame.downwards ? frame.x : frame.y;
  std::vector<Whisker> whiskers;
  for (const Mark& mark : marks) {
    if (const ChartPoint& point = scene.point_of(mark);
        point.confidence && point.confidence->low < point.confidence->high) {
      const double low = values.logarithmic && point.confidence->low <= 0 ? std::min(values.low, point.y)
                                                                          : point.confidence->low;
      whiskers.push_back({frame.downwards ? mark.y : mark.x, point.y, {low, point.confidence->high}});
    }
  }
  return whiskers;
}

void flag_disturbed(const Scene& scene, const Frame& frame, Plot& plot) {
  constexpr int kMostBadges = 500;  // more would cover the plot
  int count = 0;
  for (const auto& series : scene.marks.by_series) {
    for (const Mark& mark : series) {
      if (scene.point_of(mark).disturbed && frame.shows(mark) && ++count <= kMostBadges) {
        plot.label({{mark.x, mark.y},
                    kDisturbedMark,
                    Qt::AlignLeft | Qt::AlignTop,
                    scene.look.theme->surface,
                    false,
                    2,
                    scene.look.theme->danger});
      }
    }
  }
}

}  // namespace mulbench::ui
