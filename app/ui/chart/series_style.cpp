#include "app/ui/chart/series_style.h"

#include <algorithm>
#include <numbers>

#include "app/ui/widgets/text.h"
#include "engine/chart/grouping.h"
#include "engine/support/lists.h"

namespace mulbench::ui {
namespace {

struct Shape {
  int corners;  // none for a circle
  double turn;
  double reach;      // evens out the areas
  double inner = 1;  // of every other corner, as a share of the reach
};

// In the order of kMarkerNames.
constexpr std::array<Shape, kChartColours> kShapes = {{{0, 0, 1},
                                                       {4, 0.125, 1.25},
                                                       {3, 0, 1.35},
                                                       {4, 0, 1.25},
                                                       {5, 0, 1.12},
                                                       {3, 0.5, 1.35},
                                                       {3, 0.25, 1.35},
                                                       {10, 0, 1.5, 0.5},
                                                       {3, 0.75, 1.35},
                                                       {8, 0, 1.55, 0.5},
                                                       {8, 0.125, 1.55, 0.5},
                                                       {12, 0, 1.45, 0.5}}};
// A peer's, which neither our series nor a paper's can have.
constexpr std::array<Shape, 5> kSpokes = {
    {{8, 0.125, 1.5, 0}, {8, 0, 1.5, 0}, {6, 0.5, 1.5, 0}, {12, 0, 1.5, 0}, {6, 0, 1.5, 0}}};

constexpr std::array<Hatch, 11> kHatches = {{{"/", 6, "north east lines"},
                                             {"-", 4, "horizontal lines"},
                                             {"\\", 6, "north west lines"},
                                             {"/\\", 7, "crosshatch"},
                                             {"|", 4, "vertical lines"},
                                             {"-|", 5, "grid"},
                                             {"/", 3.2, "dots"},
                                             {"-", 8, "fivepointed stars"},
                                             {"\\", 3.2, "bricks"},
                                             {"/\\", 4, "crosshatch dots"},
                                             {"/", 12, "sixpointed stars"}}};

QCPScatterStyle marker(const Shape& shape, double radius, const QPen& outline, const QBrush& fill = {}) {
  QPolygonF corners;
  for (int i = 0; i < shape.corners; ++i) {
    const double angle = 2 * std::numbers::pi * (shape.turn + static_cast<double>(i) / shape.corners);
    corners << QPointF(std::sin(angle), -std::cos(angle)) * radius * shape.reach *
                   (i % 2 == 0 ? 1 : shape.inner);
  }
  QPainterPath path;
  corners.isEmpty() ? path.addEllipse(QPointF(), radius, radius) : path.addPolygon(corners);
  path.closeSubpath();
  return {path, outline, fill};
}

QPen pen(const QColor& colour, double width, size_t variant = 0) {
  static const std::array<QList<qreal>, 7> dashes = {
      {{4, 2}, {1, 1.5}, {5, 1.5, 1, 1.5}, {2, 1.5, 9, 1.5}, {4, 1.5, 1, 1.5, 1, 1.5}, {2, 4}, {1, 1, 1, 4}}};
  QPen result(colour, width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
  result.setDashPattern(variant == 0 ? QList<qreal>() : dashes[(variant - 1) % dashes.size()]);
  return result;
}

Hatch hatch_number(size_t number) {
  return number == 0 ? Hatch{} : kHatches[(number - 1) % kHatches.size()];
}

// The user's, or the theme's, and then more for a study's ninth strategy and for a user's own.
QColor colour_of(const ChartSeries& series, const Look& look) {
  constexpr std::array<QRgb, 4> kOnLight = {0x8a3ffc, 0xc2185b, 0x00838f, 0x8d5a3b};
  constexpr std::array<QRgb, 4> kOnDark = {0xb794ff, 0xff6090, 0x3ddbd9, 0xc9a083};
  static_assert(kChartColours == std::tuple_size_v<decltype(Theme::series)> + kOnLight.size());
  if (const QColor own = QColor::fromString(qt(series.style.colour)); own.isValid()) {
    return look.grey ? QColor(qGray(own.rgb()) * 0x010101) : own;
  }
  const auto& usual = look.theme->series;
  const size_t number = series.colour % kChartColours;
  return series.kind == SeriesKind::Peer ? look.theme->peer
         : number < usual.size() || look.grey
             ? usual[number % usual.size()]
             : QColor((look.theme->surface.lightness() < 128 ? kOnDark : kOnLight)[number - usual.size()]);
}

size_t last_ordinal_of_ours(const ChartFigure& figure) {
  size_t last = 0;
  for (size_t number = 0; number < figure.ordinals.size(); ++number) {
    last = std::max(last, figure.data.series[number].kind == SeriesKind::Peer ? 0 : figure.ordinals[number]);
  }
  return last;
}

SeriesStyle style_of_ours(const ChartFigure& figure, size_t number, const QColor& colour) {
  // Of the variants of a bar. When these run out they start again, with an outline.
  constexpr std::array<float, 4> kOpacity = {1, 0.68F, 0.45F, 0.26F};
  constexpr std::array<QRgb, 3> kGreyFills = {0x505050, 0xe2e2e2, 0xb4b4b4};
  const ChartSeries& series = figure.data.series[number];
  const Theme& theme = *figure.look.theme;
  const size_t ordinal = figure.ordinals[number];
  const bool is_column = figure.look.medium == Medium::Column;
  // Dashes tell the variants apart if there are any, and are otherwise free to stand in for colour.
  const bool dashes_colours =
      (is_column || figure.look.grey) && std::ranges::all_of(figure.data.series, [](const ChartSeries& each) {
        return each.kind != SeriesKind::Ours || each.variant == 0;
      });
  const QPen line = pen(colour, is_column ? 1.4 : 1.8, dashes_colours ? ordinal : series.variant);
  if (figure.look.grey && series.style.colour.empty()) {
    const size_t fill = ordinal % kGreyFills.size();
    return {
        line, {}, pen(theme.text, 0.7), QColor(kGreyFills[fill]), {}, fill == 0 ? theme.surface : theme.text};
  }
  return {.line = line,
          .bar_outline = series.variant < kOpacity.size() ? QPen(Qt::NoPen) : pen(theme.text, 0.8),
          .bar_fill = faded(colour, kOpacity[series.variant % kOpacity.size()]),
          .hatch_colour = theme.surface};
}

}  // namespace

QColor faded(QColor colour, float opacity) {
  colour.setAlphaF(opacity);
  return colour;
}

SeriesStyle style_of(const ChartFigure& figure, size_t number, double marker_scale, bool is_shared) {
  constexpr size_t kShapeStride = 5;  // coprime to the number of shapes
  const ChartSeries& series = figure.data.series[number];
  const SeriesEdit edit = is_shared ? SeriesEdit{} : series.style;
  const QColor colour = is_shared ? figure.look.theme->peer : colour_of(series, figure.look);
  const size_t variant = series.variant;
  const size_t usual =
      (is_shared ? 0 : series.colour) + (figure.sample() == Sample::Marker ? kShapeStride * variant : 0);
  // Once the colours repeat the shapes shift by one, so that the pairs do not.
  const Shape& shape = kShapes[edit.marker.empty() ? (usual + usual / kShapes.size()) % kShapes.size()
                                                   : index_of(kMarkerNames, edit.marker)];
  const double radius = 3.6 * marker_scale;
  const bool is_picture = figure.look.medium != Medium::Window;
  size_t hatch = is_picture ? figure.ordinals[number] : 0;

  SeriesStyle style{.hatch_colour = colour};
  if (series.kind == SeriesKind::Ours) {
    style = style_of_ours(figure, number, colour);
    style.marker = marker(shape, radius, pen(colour, 0.5), colour);
  } else if (series.kind == SeriesKind::Imported) {
    style.line = pen(colour, 1.3, variant + 2);
    const bool is_published = !series.points.empty() && series.points.front().origin == Origin::Published;
    style.marker =
        marker(shape, (is_published ? 1.7 : 1.2) * radius, pen(colour, 1.3));  // ours may lie under it
    style.bar_outline = pen(colour, 1.3, 2);
    style.bar_fill = faded(colour, 0.2F);
  } else if (series.kind == SeriesKind::Published) {
    style.bar_outline = pen(colour, 1.4, variant);
    style.marker =
        marker(shape, (7 + 2 * static_cast<double>(variant % 3)) * marker_scale, style.bar_outline);
  } else {
    const size_t peer = figure.data.ticks_name_series && is_picture ? hatch : series.colour;
    style.line = pen(colour, 1, variant + 1);
    style.marker =
        marker(edit.marker.empty() ? kSpokes[peer % kSpokes.size()] : shape, radius, pen(colour, 1.6));
    style.bar_outline = pen(colour, 1, variant);
    hatch = 1 + peer + (is_picture ? last_ordinal_of_ours(figure) : 0);
  }
  style.hatch = hatch_number(hatch);
  style.line =
      edit.line.empty() ? style.line : pen(colour, style.line.widthF(), index_of(kLineNames, edit.line));
  return style;
}

}  // namespace mulbench::ui
