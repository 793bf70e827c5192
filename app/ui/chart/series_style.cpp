#include "app/ui/chart/series_style.h"

#include <cmath>
#include <numbers>

#include <QPainter>

#include "engine/chart/grouping.h"

namespace mulbench::ui {
namespace {

constexpr double kMarkerRadius = 3.6;
constexpr double kRingRadius = 7;
// Of the variants of a bar. When these run out they start again, with an outline.
constexpr std::array<float, 4> kOpacity = {1, 0.68F, 0.45F, 0.26F};

// Straight up at zero turns, then clockwise.
QPointF on_circle(double radius, double turns) {
  const double angle = 2 * std::numbers::pi * turns;
  return {radius * std::sin(angle), -radius * std::cos(angle)};
}

struct Shape {
  int corners;  // none for a circle
  double turn;
  double reach;  // evens out the areas
  bool star = false;
};

constexpr std::array<Shape, kChartColours> kShapes = {{{0, 0, 1},
                                                       {4, 0.125, 1.25},
                                                       {3, 0, 1.35},
                                                       {4, 0, 1.25},
                                                       {5, 0, 1.12},
                                                       {3, 0.5, 1.35},
                                                       {3, 0.25, 1.35},
                                                       {10, 0, 1.5, true},
                                                       {3, 0.75, 1.35},
                                                       {8, 0, 1.55, true},
                                                       {8, 0.125, 1.55, true},
                                                       {12, 0, 1.45, true}}};

QPainterPath closed_marker(size_t colour, double radius) {
  // Once the colours repeat the shapes shift by one, so that the pairs do not.
  const Shape& shape = kShapes[(colour + colour / kShapes.size()) % kShapes.size()];
  QPainterPath path;
  if (shape.corners == 0) {
    path.addEllipse(QPointF(), radius, radius);
    return path;
  }
  QPolygonF corners;
  for (int i = 0; i < shape.corners; ++i) {
    const double reach = shape.star && i % 2 == 1 ? shape.reach / 2 : shape.reach;
    corners << on_circle(radius * reach, shape.turn + static_cast<double>(i) / shape.corners);
  }
  path.addPolygon(corners);
  path.closeSubpath();
  return path;
}

// Spokes from the centre: a shape that neither our series nor a paper's can have.
QPainterPath open_marker(size_t peer, double radius) {
  constexpr std::array<Shape, 5> kSpokes = {{{4, 0.125, 1}, {4, 0, 1}, {3, 0.5, 1}, {6, 0, 1}, {3, 0, 1}}};
  const Shape& shape = kSpokes[peer % kSpokes.size()];
  QPainterPath path;
  for (int i = 0; i < shape.corners; ++i) {
    path.moveTo(0, 0);
    path.lineTo(on_circle(radius, shape.turn + static_cast<double>(i) / shape.corners));
  }
  return path;
}

QPen pen(const QColor& colour, double width, size_t variant = 0) {
  static const std::array<QList<qreal>, 8> dashes = {{{},
                                                      {4, 2},
                                                      {1, 1.5},
                                                      {5, 1.5, 1, 1.5},
                                                      {2, 1.5, 9, 1.5},
                                                      {4, 1.5, 1, 1.5, 1, 1.5},
                                                      {2, 4},
                                                      {1, 1, 1, 4}}};
  QPen result(colour, width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
  if (const auto& dash = dashes[variant % dashes.size()]; !dash.isEmpty()) {
    result.setDashPattern(dash);
  }
  return result;
}

QColor faded(QColor colour, float opacity) {
  colour.setAlphaF(opacity);
  return colour;
}

// The theme's colours, then more for a study's ninth strategy and for a user's own.
QColor colour_of(size_t number, const Look& look) {
  constexpr std::array<QRgb, 4> kOnLight = {0x8a3ffc, 0xc2185b, 0x00838f, 0x8d5a3b};
  constexpr std::array<QRgb, 4> kOnDark = {0xb794ff, 0xff6090, 0x3ddbd9, 0xc9a083};
  const auto& own = look.theme->series;
  static_assert(kChartColours == std::tuple_size_v<decltype(Theme::series)> + kOnLight.size());
  number %= kChartColours;
  if (number < own.size() || look.is_grey()) {
    return own[number % own.size()];
  }
  return (look.theme->surface.lightness() < 128 ? kOnDark : kOnLight)[number - own.size()];
}

struct Hatch {
  double gap;
  bool rising;
  bool falling;
  bool level;
  bool upright;
};

constexpr std::array<Hatch, 11> kHatches = {{{6, true, false, false, false},
                                             {4, false, false, true, false},
                                             {6, false, true, false, false},
                                             {7, true, true, false, false},
                                             {4, false, false, false, true},
                                             {5, false, false, true, true},
                                             {3.2, true, false, false, false},
                                             {8, false, false, true, false},
                                             {3.2, false, true, false, false},
                                             {4, true, true, false, false},
                                             {12, true, false, false, false}}};

QList<QLineF> hatch_lines(const Hatch& hatch, const QRectF& bar) {
  const double width = bar.width();
  const double height = bar.height();
  QList<QLineF> lines;
  for (int i = 0; (i + 0.5) * hatch.gap < width + height; ++i) {
    const double along = (i + 0.5) * hatch.gap;
    const QPointF start(std::max(0.0, along - height), std::min(along, height));
    const QPointF end(std::min(along, width), std::max(0.0, along - width));
    if (hatch.rising) {
      lines << QLineF(start, end);
    }
    if (hatch.falling) {
      lines << QLineF(start.x(), height - start.y(), end.x(), height - end.y());
    }
    if (hatch.level && along < height) {
      lines << QLineF(0, height - along, width, height - along);
    }
    if (hatch.upright && along < width) {
      lines << QLineF(along, 0, along, height);
    }
  }
  for (QLineF& line : lines) {
    line.translate(bar.topLeft());
  }
  return lines;
}

SeriesStyle published_style(const ChartSeries& series, const QColor& colour, size_t shape,
                            double marker_scale) {
  const double radius = kRingRadius + 2 * static_cast<double>(series.variant % 3);
  return {.line = QPen(Qt::NoPen),
          .marker = closed_marker(shape, radius * marker_scale),
          .marker_outline = pen(colour, 1.4, series.variant),
          .bar_outline = pen(colour, 1.4, series.variant)};
}

SeriesStyle peer_style(const ChartSeries& series, const QColor& grey, double marker_scale) {
  return {.line = pen(grey, 1, series.variant + 1),
          .marker = open_marker(series.colour, 5.5 * marker_scale),
          .marker_outline = pen(grey, 1.6),
          .bar_outline = pen(grey, 1, series.variant),
          .hatch = series.colour + 1,
          .hatch_colour = grey};
}

// `ordinal` counts the chart's series of this kind.
SeriesStyle own_style(const ChartSeries& series, size_t ordinal, size_t dash, size_t shape, const Look& look,
                      double marker_scale) {
  const Theme& theme = *look.theme;
  const QColor colour = colour_of(series.colour, look);
  SeriesStyle style{.line = pen(colour, look.medium == Medium::Column ? 1.4 : 1.8, dash),
                    .marker = closed_marker(shape, kMarkerRadius * marker_scale),
                    .marker_outline = pen(colour, 0.5),
                    .marker_fill = colour,
                    .bar_outline = series.variant < kOpacity.size() ? QPen(Qt::NoPen) : pen(theme.text, 0.8),
                    .bar_fill = faded(colour, kOpacity[series.variant % kOpacity.size()]),
                    .hatch = look.medium == Medium::Window ? 0 : ordinal,
                    .hatch_colour = theme.surface};
  if (look.is_grey()) {
    constexpr std::array<QRgb, 3> kFills = {0x707070, 0xe2e2e2, 0xb4b4b4};
    style.bar_fill = QColor(kFills[ordinal % kFills.size()]);
    style.bar_outline = pen(theme.text, 0.7);
    style.hatch_colour = ordinal % kFills.size() == 0 ? theme.surface : theme.text;
  }
  if (series.kind == SeriesKind::Imported) {
    style.line = pen(colour, 1.3, series.variant + 2);
    style.marker_outline = pen(colour, 1.3);
    style.marker_fill = theme.surface;
    style.bar_outline = pen(colour, 1.3, 2);
    style.bar_fill = faded(colour, 0.2F);
    style.hatch_colour = colour;
  }
  return style;
}

}  // namespace

bool Look::is_grey() const {
  return theme == &grey_theme();
}

const Theme& grey_theme() {
  static const Theme theme = [] {
    Theme grey = light_theme();
    grey.surface = 0xffffff;
    grey.grid = 0xe6e6e6;
    grey.text = 0x101010;
    grey.muted = 0x484848;
    grey.disabled = 0x9a9a9a;
    grey.peer = 0x606060;
    grey.series = {0x101010, 0x808080, 0x484848, 0x101010, 0x808080, 0x484848, 0x808080, 0x101010};
    return grey;
  }();
  return theme;
}

std::vector<SeriesStyle> styles_of(const ChartData& data, Form form, const Look& look, double marker_scale) {
  constexpr size_t kShapeStride = 5;  // coprime to the number of shapes
  // Dashes tell the variants apart if there are any, and are otherwise free to stand in for colour.
  const bool dashes_colours = (look.medium == Medium::Column || look.is_grey()) &&
                              std::ranges::all_of(data.series, [](const ChartSeries& series) {
                                return series.kind != SeriesKind::Ours || series.variant == 0;
                              });
  std::vector<SeriesStyle> styles;
  size_t ordinal = 0;
  for (const ChartSeries& series : data.series) {
    const size_t shape = series.colour + (form == Form::Dots ? kShapeStride * series.variant : 0);
    if (series.kind == SeriesKind::Published) {
      styles.push_back(published_style(series, colour_of(series.colour, look), shape, marker_scale));
    } else if (series.kind == SeriesKind::Peer) {
      styles.push_back(peer_style(series, look.theme->peer, marker_scale));
    } else {
      styles.push_back(
          own_style(series, ordinal, dashes_colours ? ordinal : series.variant, shape, look, marker_scale));
      ordinal += series.hidden ? 0 : 1;
    }
  }
  return styles;
}

void draw_marker(QPainter& painter, const SeriesStyle& style, QPointF centre) {
  painter.setPen(style.marker_outline);
  painter.setBrush(style.marker_fill);
  painter.drawPath(style.marker.translated(centre));
}

void draw_bar(QPainter& painter, const SeriesStyle& style, const QRectF& bar) {
  constexpr double kThinnestHatched = 3;
  if (style.bar_fill.style() != Qt::NoBrush) {
    painter.fillRect(bar, style.bar_fill);
  }
  if (style.hatch > 0 && std::min(bar.width(), bar.height()) >= kThinnestHatched) {
    painter.setPen(pen(style.hatch_colour, 0.8));
    painter.drawLines(hatch_lines(kHatches[(style.hatch - 1) % kHatches.size()], bar));
  }
  if (style.bar_outline.style() != Qt::NoPen) {
    painter.setPen(style.bar_outline);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(bar);
  }
}

}  // namespace mulbench::ui
