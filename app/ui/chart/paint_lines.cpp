#include <algorithm>

#include <QPainter>

#include "app/ui/chart/lettering.h"
#include "app/ui/chart/paint.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

// Past this many points in view, lines are thin and markers are few.
constexpr size_t kMostMarkers = 2000;
constexpr double kMostColumns = 2500;  // over all series, each thinned to its lowest and highest point
constexpr int kFewPoints = 16;         // a series of so few keeps all its markers
constexpr double kLeastMarkerGap = 5;
constexpr double kSparseMarkerGap = 70;
constexpr double kDotSize = 3;

// Liang and Barsky's clipping.
std::optional<QLineF> cut_to(const QRectF& area, const QLineF& line) {
  double enter = 0;
  double leave = 1;
  for (const auto& [speed, room] : {std::pair{-line.dx(), line.x1() - area.left()},
                                    {line.dx(), area.right() - line.x1()},
                                    {-line.dy(), line.y1() - area.top()},
                                    {line.dy(), area.bottom() - line.y1()}}) {
    if (speed < 0) {
      enter = std::max(enter, room / speed);
    } else if (speed > 0) {
      leave = std::min(leave, room / speed);
    } else if (room < 0) {
      return std::nullopt;
    }
  }
  return enter <= leave ? std::optional(QLineF(line.pointAt(enter), line.pointAt(leave))) : std::nullopt;
}

void draw_line(QPainter& painter, const QRectF& area, const QPolygonF& line, const QPen& pen) {
  if (pen.style() == Qt::NoPen) {
    return;
  }
  painter.setPen(pen);
  painter.setBrush(Qt::NoBrush);
  QPolygonF piece;
  for (qsizetype i = 1; i <= line.size(); ++i) {
    const std::optional<QLineF> cut = i < line.size() ? cut_to(area, {line[i - 1], line[i]}) : std::nullopt;
    if (!piece.isEmpty() && (!cut || cut->p1() != piece.last())) {
      painter.drawPolyline(std::exchange(piece, {}));
    }
    if (cut && piece.isEmpty()) {
      piece << cut->p1();
    }
    if (cut) {
      piece << cut->p2();
    }
  }
}

QPolygonF pixels_of(const Curve& curve, const Frame& frame) {
  QPolygonF line;
  for (const auto& [x, y] : curve) {
    if (const QPointF pixel(frame.across(x), frame.up(y)); std::isfinite(pixel.x() + pixel.y())) {
      line << pixel;
    }
  }
  return line;
}

// Those in view, and one to each side for the line to leave by.
std::span<const Mark> in_view(const std::vector<Mark>& marks, const Scale& x) {
  const auto first = std::ranges::lower_bound(marks, x.low, {}, &Mark::x);
  const auto last = std::ranges::upper_bound(marks, x.high, {}, &Mark::x);
  return {first - (first == marks.begin() ? 0 : 1), last + (last == marks.end() ? 0 : 1)};
}

// Keeps the lowest and the highest mark of each column of pixels, so that no spike is lost.
std::vector<Mark> thinned(std::span<const Mark> marks, const Frame& frame, double column_width) {
  std::vector<Mark> kept;
  for (auto first = marks.begin(); first != marks.end();) {
    const double edge = frame.x.at_share(frame.x.share_of(first->x) + column_width / frame.area.width());
    const auto last = std::ranges::upper_bound(first + 1, marks.end(), edge, {}, &Mark::x);
    const auto [lowest, highest] = std::ranges::minmax_element(first, last, {}, &Mark::y);
    kept.push_back(*std::min(lowest, highest));
    if (lowest != highest) {
      kept.push_back(*std::max(lowest, highest));
    }
    first = last;
  }
  return kept;
}

// A point whose neighbours have no interval gets a whisker instead.
void paint_bands(QPainter& painter, const Scene& scene, std::span<const Mark> marks, QColor colour) {
  const Frame& frame = scene.frame;
  const auto has_interval = [&](const Mark& mark) { return scene.point_of(mark).confidence.has_value(); };
  for (auto first = std::ranges::find_if(marks, has_interval); first != marks.end();) {
    const auto last = std::find_if_not(first, marks.end(), has_interval);
    if (last - first == 1) {
      paint_whisker(painter, scene, *first, colour);
    } else {
      QPolygonF band;
      for (const Mark& mark : std::span(first, last)) {
        const Interval interval = *scene.point_of(mark).confidence;
        const bool is_off_scale = frame.y.logarithmic && interval.low <= 0;
        band.append({frame.across(mark.x), frame.up(interval.high)});
        band.prepend({frame.across(mark.x), frame.up(is_off_scale ? frame.y.low : interval.low)});
      }
      painter.setPen(Qt::NoPen);
      painter.setBrush(QColor(colour.red(), colour.green(), colour.blue(), 56));
      painter.drawPolygon(frame.area.contains(band.boundingRect()) ? band : band.intersected(frame.area));
    }
    first = std::find_if(last, marks.end(), has_interval);
  }
}

bool shows(const Frame& frame, QPointF pixel) {
  return frame.area.adjusted(-0.5, -0.5, 0.5, 0.5).contains(pixel);
}

void paint_markers(QPainter& painter, const Frame& frame, const QPolygonF& line, const SeriesStyle& style,
                   double gap) {
  double next = -gap;
  for (const QPointF& pixel : line) {
    if (pixel.x() >= next && shows(frame, pixel)) {
      draw_marker(painter, style, pixel);
      next = pixel.x() + gap;
    }
  }
}

void paint_fronts(QPainter& painter, const Scene& scene) {
  const Frame& frame = scene.frame;
  painter.setFont(chart_font(11));
  for (const ParetoFront& front : scene.data.fronts) {
    const QPolygonF steps = pixels_of(front.steps, frame);
    draw_line(painter, frame.area, steps, QPen(scene.look.theme->muted, 1.2, Qt::SolidLine, Qt::FlatCap));
    if (!front.label.empty() && !steps.isEmpty() && shows(frame, steps.last())) {
      const QString label = qt(front.label).simplified();
      const double width = QFontMetricsF(painter.font()).horizontalAdvance(label);
      painter.setPen(scene.look.theme->muted);
      painter.drawText(
          QPointF(std::max(steps.last().x() - width - 8, frame.area.left()), steps.last().y() - 4), label);
    }
  }
}

// A ring, and a line to the further edge with the label along it.
void paint_crossovers(QPainter& painter, const Scene& scene) {
  const Frame& frame = scene.frame;
  const QColor colour = scene.look.theme->muted;
  painter.setFont(chart_font(11));
  const QFontMetricsF metrics(painter.font());
  for (const Crossover& crossover : scene.data.crossovers) {
    const QPointF at(frame.across(crossover.x), frame.up(crossover.y));
    if (!shows(frame, at)) {
      continue;
    }
    const bool is_low = at.y() > frame.area.center().y();
    const double end = is_low ? frame.area.top() : frame.area.bottom();
    draw_line(painter, frame.area, QPolygonF{at + QPointF(0, is_low ? -7 : 7), QPointF(at.x(), end)},
              QPen(colour, 1, Qt::DotLine));
    painter.setPen(QPen(colour, 1.2));
    painter.drawEllipse(at, 7, 7);
    const QString label = qt(crossover.label).simplified();
    painter.save();
    painter.translate(at.x() - metrics.descent() - 1,
                      is_low ? end + metrics.horizontalAdvance(label) + 4 : end - 4);
    painter.rotate(-90);
    painter.drawText(QPointF(), label);
    painter.restore();
  }
}

// One small square for each patch of the plot that holds a point, in the colour of the last series there.
void paint_cloud(QPainter& painter, const Scene& scene, const std::vector<SeriesStyle>& styles) {
  const QRectF& area = scene.frame.area;
  const auto columns = static_cast<size_t>(area.width() / kDotSize) + 2;
  std::vector<bool> taken(columns * (static_cast<size_t>(area.height() / kDotSize) + 2));
  std::vector<QList<QRectF>> dots(styles.size());
  for (size_t series = styles.size(); series-- > 0;) {
    for (const Mark& mark : scene.marks.by_series[series]) {
      const QPointF pixel = scene.frame.pixel_of(mark);
      if (shows(scene.frame, pixel)) {
        const QPointF patch = (pixel - area.topLeft() + QPointF(0.5, 0.5)) / kDotSize;
        const size_t number = static_cast<size_t>(patch.y()) * columns + static_cast<size_t>(patch.x());
        if (!taken[number]) {
          taken[number] = true;
          dots[series] << QRectF(pixel - QPointF(kDotSize, kDotSize) / 2, QSizeF(kDotSize, kDotSize));
        }
      }
    }
  }
  painter.setRenderHint(QPainter::Antialiasing, false);
  for (size_t series = 0; series < styles.size(); ++series) {
    for (const QRectF& dot : dots[series]) {
      painter.fillRect(dot, styles[series].marker_outline.color());
    }
  }
  painter.setRenderHint(QPainter::Antialiasing);
}

}  // namespace

void paint_lines(QPainter& painter, const Scene& scene) {
  const Frame& frame = scene.frame;
  size_t count = 0;
  size_t longest = 1;
  for (const auto& series : scene.marks.by_series) {
    count += in_view(series, frame.x).size();
    longest = std::max(longest, in_view(series, frame.x).size());
  }
  const bool dense = count > kMostMarkers;
  const double pitch = frame.area.width() / static_cast<double>(longest);
  const double column = frame.area.width() * static_cast<double>(scene.data.series.size()) / kMostColumns;
  std::vector<SeriesStyle> styles =
      styles_of(scene.data, Form::Lines, scene.look, std::clamp(pitch / 36, 0.6, 1.0));
  for (size_t series = 0; series < styles.size(); ++series) {
    SeriesStyle& style = styles[series];
    const std::span<const Mark> shown = in_view(scene.marks.by_series[series], frame.x);
    const std::vector<Mark> marks =
        dense ? thinned(shown, frame, std::max(column, 2.0)) : std::vector(shown.begin(), shown.end());
    if (dense && style.line.style() != Qt::NoPen) {
      // Qt draws a line of one device pixel many times faster than a wider one.
      style.line = QPen(style.line.color(), scene.look.medium == Medium::Window ? 0 : 0.7);
    } else {
      paint_bands(painter, scene, marks, style.marker_outline.color());
    }
    draw_line(painter, frame.area, pixels_of(scene.data.series[series].fit, frame),
              QPen(style.line.color(), 0.6));
    QPolygonF line;
    for (const Mark& mark : marks) {
      line << frame.pixel_of(mark);
    }
    draw_line(painter, frame.area, line, style.line);
    const bool is_crowded = (dense || pitch < kLeastMarkerGap) && std::ssize(shown) > kFewPoints;
    paint_markers(painter, frame, line, style, is_crowded ? std::max(kSparseMarkerGap, 8 * column) : 0);
  }
  paint_crossovers(painter, scene);
}

void paint_dots(QPainter& painter, const Scene& scene) {
  const std::vector<SeriesStyle> styles =
      styles_of(scene.data, Form::Dots, scene.look, scene.data.folded ? 0.7 : 1.2);
  paint_fronts(painter, scene);
  std::vector<const Mark*> shown;
  for (const auto& series : scene.marks.by_series) {
    for (auto mark = series.begin(); mark != series.end() && shown.size() <= kMostMarkers; ++mark) {
      if (shows(scene.frame, scene.frame.pixel_of(*mark))) {
        shown.push_back(&*mark);
      }
    }
  }
  if (shown.size() > kMostMarkers) {
    paint_cloud(painter, scene, styles);
    return;
  }
  for (const Mark* mark : shown) {
    paint_whisker(painter, scene, *mark, styles[mark->series].marker_outline.color());
    draw_marker(painter, styles[mark->series], scene.frame.pixel_of(*mark));
  }
}

void paint_whisker(QPainter& painter, const Scene& scene, const Mark& mark, const QColor& colour) {
  constexpr double kCap = 3;
  const std::optional<Interval>& interval = scene.point_of(mark).confidence;
  if (!interval) {
    return;
  }
  const Frame& frame = scene.frame;
  const bool lies = scene.marks.form == Form::Rows;
  const Scale& values = lies ? frame.x : frame.y;
  const double low = values.logarithmic && interval->low <= 0 ? values.low : interval->low;
  const auto end = [&](double value) {
    return lies ? QPointF(frame.across(value), frame.up(mark.y))
                : QPointF(frame.across(mark.x), frame.up(value));
  };
  const QPointF cap = lies ? QPointF(0, kCap) : QPointF(kCap, 0);
  const QPen pen(colour, 1, Qt::SolidLine, Qt::FlatCap);
  draw_line(painter, frame.area, QPolygonF({end(low), end(interval->high)}), pen);
  for (const double value : {low, interval->high}) {
    draw_line(painter, frame.area, QPolygonF({end(value) - cap, end(value) + cap}), pen);
  }
}

}  // namespace mulbench::ui
