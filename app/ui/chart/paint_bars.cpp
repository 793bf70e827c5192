#include <algorithm>

#include <QPainter>

#include "app/ui/chart/lettering.h"
#include "app/ui/chart/paint.h"

namespace mulbench::ui {
namespace {

constexpr double kThinnestBar = 1;
constexpr double kThinnestWithWhisker = 4;

// With several bars to a column of pixels, only the tallest would show.
void paint_thin_bars(QPainter& painter, const Scene& scene, const std::vector<SeriesStyle>& styles) {
  const Frame& frame = scene.frame;
  std::vector<const Mark*> tallest(static_cast<size_t>(frame.area.width()) + 1);
  for (const auto& series : scene.marks.by_series) {
    for (const Mark& mark : series) {
      if (const double share = frame.x.share_of(mark.x); share >= 0 && share <= 1) {
        const Mark*& best = tallest[static_cast<size_t>(share * frame.area.width())];
        best = best == nullptr || std::abs(mark.y) > std::abs(best->y) ? &mark : best;
      }
    }
  }
  painter.setRenderHint(QPainter::Antialiasing, false);
  for (size_t column = 0; column < tallest.size(); ++column) {
    if (const Mark* mark = tallest[column]) {
      const QRectF bar = frame.box_of(*mark, scene.marks);
      const QRectF widened(frame.area.left() + static_cast<double>(column), bar.top(), 1, bar.height());
      painter.fillRect(widened & frame.area, styles[mark->series].marker_outline.color());
    }
  }
}

// In a stack the series is the part, so a bar that is not ours shows it by its own paler fill.
SeriesStyle in_outline(SeriesStyle style) {
  QColor pale = style.bar_fill.color();
  style.hatch_colour = pale.darker(130);
  style.bar_outline = QPen(style.hatch_colour, 1);
  pale.setAlphaF(0.25F);
  style.bar_fill = pale;
  return style;
}

// Above its bar, if it fits between the neighbours. A bar that the scale cuts short always has it, with an
// arrowhead.
void paint_value(QPainter& painter, const Scene& scene, const Mark& mark, double width) {
  const Frame& frame = scene.frame;
  const ChartPoint& point = scene.point_of(mark);
  const double x = frame.across(mark.x);
  const bool is_cut = mark.y > frame.y.high || mark.y < frame.y.low;
  painter.setFont(chart_font(10));
  const QString text = (mark.y > frame.y.high ? "▲ "
                        : is_cut              ? "▼ "
                                              : "") +
                       number_label(point.y, 3, scene.data.unit);
  const QSizeF size = QFontMetricsF(painter.font()).size(Qt::TextSingleLine, text);
  if (x < frame.area.left() || x > frame.area.right() || (!is_cut && size.width() > width + 1)) {
    return;
  }
  const double top = frame.up(
      std::clamp(std::max(mark.y, point.confidence ? point.confidence->high : 0), frame.y.low, frame.y.high));
  QRectF box(QPointF(x - size.width() / 2, top - size.height() - (scene.marks.bars_are_dots ? 6 : 0)), size);
  if (mark.y > frame.y.high) {  // which also breaks the bar's top edge
    box.moveTop(frame.area.top() - 1);
    painter.fillRect(box.adjusted(-2, 0, 2, 0), scene.look.theme->surface);
  }
  painter.setPen(scene.look.theme->muted);
  painter.drawText(box, Qt::AlignCenter, text);
}

void paint_row_values(QPainter& painter, const Scene& scene) {
  constexpr double kLeastRowHeight = 11;
  const Frame& frame = scene.frame;
  std::map<double, std::pair<double, double>> rows;  // the sum, and how far the row reaches
  for (const auto& series : scene.marks.by_series) {
    for (const Mark& mark : series) {
      auto& [sum, reach] = rows[mark.y];
      const ChartPoint& point = scene.point_of(mark);
      sum += point.y;
      reach = std::max({reach, mark.x, point.confidence ? point.confidence->high : 0});
    }
  }
  painter.setFont(chart_font(11));
  painter.setPen(scene.look.theme->muted);
  for (const auto& [row, ends] : rows) {
    if (row > frame.y.low && row < frame.y.high && frame.up(1) - frame.up(0) >= kLeastRowHeight) {
      const double x = frame.across(std::clamp(ends.second, frame.x.low, frame.x.high));
      painter.drawText(QPointF(x + 5, frame.up(row) + 4), number_label(ends.first, 3, scene.data.unit));
    }
  }
}

}  // namespace

void paint_bars(QPainter& painter, const Scene& scene) {
  const Frame& frame = scene.frame;
  const bool rows = scene.marks.form == Form::Rows;
  const bool stacked = rows && !scene.data.across_studies;
  const std::vector<SeriesStyle> styles =
      styles_of(scene.data, scene.marks.bars_are_dots ? Form::Dots : scene.marks.form, scene.look);
  const double width =
      scene.marks.bar_width * (rows ? frame.up(1) - frame.up(0) : frame.across(1) - frame.across(0));
  if (!rows && width < kThinnestBar) {
    paint_thin_bars(painter, scene, styles);
    return;
  }
  for (const auto& series : scene.marks.by_series) {
    for (const Mark& mark : series) {
      const Origin origin = scene.point_of(mark).origin;
      const bool is_theirs = stacked && (origin == Origin::Published || origin == Origin::Imported);
      const QRectF bar = frame.box_of(mark, scene.marks) & frame.area;
      if (scene.marks.bars_are_dots) {
        if (frame.area.contains(frame.pixel_of(mark))) {
          painter.setRenderHint(QPainter::Antialiasing);
          draw_marker(painter, styles[mark.series], frame.pixel_of(mark));
        }
      } else if (!bar.isEmpty()) {
        draw_bar(painter, is_theirs ? in_outline(styles[mark.series]) : styles[mark.series], bar);
      }
      if (width >= kThinnestWithWhisker) {
        paint_whisker(painter, scene, mark, scene.look.theme->text);
      }
      if (!rows && width >= kThinnestWithWhisker) {
        paint_value(painter, scene, mark, width);
      }
    }
  }
  if (rows) {
    paint_row_values(painter, scene);
  }
}

}  // namespace mulbench::ui
