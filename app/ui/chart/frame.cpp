#include "app/ui/chart/frame.h"

#include <algorithm>
#include <limits>

#include "app/ui/chart/lettering.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

constexpr double kMarkerReach = 9;
constexpr double kPixelsPerTickUp = 28;
constexpr double kPixelsPerTickAcross = 56;
constexpr double kPixelsPerRowLabel = 13;
constexpr double kNarrowestZoom = 1e-6;
constexpr Interval kNoExtent{std::numeric_limits<double>::infinity(),
                             -std::numeric_limits<double>::infinity()};

void widen(Interval& extent, double value) {
  extent = {std::min(extent.low, value), std::max(extent.high, value)};
}

// Of the values and their intervals, at the marks whose other coordinate is within `keys`.
Interval value_extent(const ChartData& data, const Marks& marks, const Scale& keys, bool logarithmic) {
  const bool rows = marks.form == Form::Rows;
  Interval shown = kNoExtent;
  Interval all = kNoExtent;
  for (const auto& series : marks.by_series) {
    for (const Mark& mark : series) {
      const double key = rows ? mark.y : mark.x;
      Interval& extent = key >= keys.low && key <= keys.high ? shown : all;
      widen(extent, rows ? mark.x : mark.y);
      if (const auto& interval = data.series[mark.series].points[mark.point].confidence) {
        widen(extent, interval->high);
        widen(extent, logarithmic && interval->low <= 0 ? interval->high : interval->low);
      }
    }
  }
  return shown.low <= shown.high ? shown : all;
}

Interval x_extent(const Marks& marks) {
  Interval extent = kNoExtent;
  for (const auto& series : marks.by_series) {
    for (const Mark& mark : series) {
      widen(extent, mark.x);
    }
  }
  return extent;
}

Scale in_unit(Scale scale, const std::string& unit) {
  for (Tick& tick : scale.ticks) {
    tick.label = number_label(tick.at, 9, unit);
  }
  return scale;
}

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

QRectF Frame::box_of(const Mark& mark, const Marks& marks) const {
  const double half = marks.form == Form::Cells ? 0.5 : marks.bar_width / 2;
  const auto between = [this](double x1, double y1, double x2, double y2) {
    return QRectF(QPointF(across(x1), up(y1)), QPointF(across(x2), up(y2))).normalized();
  };
  switch (marks.form) {
    case Form::Bars:
      return between(mark.x - half, y.logarithmic ? std::min(y.low, mark.y) : 0, mark.x + half, mark.y);
    case Form::Rows:
      return between(x.logarithmic ? std::min(x.low, mark.x) : mark.base, mark.y - half, mark.x,
                     mark.y + half);
    case Form::Cells:
      return between(mark.x - half, mark.y - half, mark.x + half, mark.y + half);
    default:
      return {pixel_of(mark) - QPointF(kMarkerReach, kMarkerReach),
              QSizeF(2 * kMarkerReach, 2 * kMarkerReach)};
  }
}

Frame fit_frame(const ChartData& data, const ChartSpec& spec, const Marks& marks, const Zoom& zoom,
                QSizeF size) {
  const bool logarithmic = is_logarithmic(data, spec);
  const double most_rows = size.height() / kPixelsPerRowLabel;
  const double most_across = size.width() / kPixelsPerTickAcross;
  Frame frame{.downwards = marks.form == Form::Rows || marks.form == Form::Cells};
  if (marks.form == Form::Rows) {
    const auto name = [&](size_t row) { return qt(to_string(data.x_values[row])).simplified(); };
    frame.y = row_scale(data.x_values.size(), name, zoom.y, most_rows);
    frame.x = in_unit(number_scale(value_extent(data, marks, frame.y, logarithmic), logarithmic, Floor::Zero,
                                   zoom.x, most_across),
                      data.unit);
    return frame;
  }
  const bool scatter = spec.kind == ChartKind::Scatter;
  frame.x = scatter ? in_unit(number_scale(x_extent(marks), logarithmic, Floor::Data, zoom.x, most_across),
                              data.x_unit)
                    : key_scale(data, marks.x_is_index, zoom.x, size.width(),
                                QFontMetricsF(chart_font(kAxisFontPixels)));
  if (marks.form == Form::Cells) {
    const auto name = [&](size_t row) { return qt(data.series[marks.rows[row]].label).simplified(); };
    frame.y = row_scale(marks.rows.size(), name, zoom.y, most_rows);
    return frame;
  }
  Floor floor = scatter || zoom.x || !spec.baseline.empty() ? Floor::Data : Floor::BelowZero;
  floor = marks.form == Form::Bars ? Floor::Zero : floor;
  frame.y = in_unit(number_scale(value_extent(data, marks, frame.x, logarithmic), logarithmic, floor, zoom.y,
                                 size.height() / kPixelsPerTickUp),
                    data.unit);
  return frame;
}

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
