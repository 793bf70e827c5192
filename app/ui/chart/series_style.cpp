#include "app/ui/chart/series_style.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/ui/widgets/text.h"
#include "engine/chart/grouping.h"
#include "engine/support/lists.h"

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

Hatch hatch_number(size_t number) {
  return number == 0 ? Hatch{} : kHatches[(number - 1) % kHatches.size()];
}

class Stylist {
 public:
  Stylist(const ChartData& data, Sample sample, const Look& look)
      : data_(data), sample_(sample), look_(look), ordinals_(data.series.size()) {
    // Dashes tell the variants apart if there are any, and are otherwise free to stand in for colour.
    dashes_colours_ = (look.medium == Medium::Column || look.is_grey()) &&
                      std::ranges::all_of(data.series, [](const ChartSeries& series) {
                        return series.kind != SeriesKind::Ours || series.variant == 0;
                      });
    const std::vector<LegendKey> keys = legend_of(data, false);
    // `tuned` is plain and solid in every chart, and the others count from there.
    const auto is_tuned = [&](const LegendKey& key) {
      const ChartSeries& series = data.series[key.series.front()];
      return !key.is_shared && series.kind == SeriesKind::Ours && series.colour == kTunedColour &&
             series.variant == 0;
    };
    std::map<SeriesKind, size_t> counts{{SeriesKind::Ours, std::ranges::any_of(keys, is_tuned) ? 1 : 0}};
    for (const LegendKey& key : keys) {
      const SeriesKind kind = data.series[key.series.front()].kind;
      const size_t ordinal =
          is_tuned(key) ? 0 : counts[kind == SeriesKind::Imported ? SeriesKind::Ours : kind]++;
      for (const size_t series : key.series) {
        ordinals_[series] = ordinal;
      }
    }
  }

  [[nodiscard]] SeriesStyle style_of(size_t number, double marker_scale, bool is_shared = false) const {
    constexpr size_t kShapeStride = 5;  // coprime to the number of shapes
    const ChartSeries& series = data_.series[number];
    const SeriesEdit edit = is_shared ? SeriesEdit{} : series.style;
    QColor colour =
        series.kind == SeriesKind::Peer || is_shared ? look_.theme->peer : colour_of(series.colour, look_);
    if (const QColor own = QColor::fromString(qt(edit.colour)); own.isValid()) {
      colour = look_.is_grey() ? QColor(qGray(own.rgb()) * 0x010101) : own;
    }
    const size_t usual_shape =
        (is_shared ? 0 : series.colour) + (sample_ == Sample::Marker ? kShapeStride * series.variant : 0);
    const size_t shape = edit.marker.empty() ? usual_shape : index_of(kMarkerNames, edit.marker);
    SeriesStyle style = series.kind == SeriesKind::Published ? published(number, colour, shape, marker_scale)
                        : series.kind == SeriesKind::Peer    ? peer(number, colour, marker_scale)
                                                             : own(number, colour, shape, marker_scale);
    if (!edit.line.empty()) {
      style.line = pen(colour, style.line.widthF(), index_of(kLineNames, edit.line));
    }
    if (!edit.marker.empty() && series.kind == SeriesKind::Peer) {
      style.marker = closed_marker(shape, kMarkerRadius * marker_scale);
    }
    return style;
  }

 private:
  [[nodiscard]] bool hatches() const { return look_.medium != Medium::Window; }

  [[nodiscard]] SeriesStyle published(size_t number, const QColor& colour, size_t shape,
                                      double marker_scale) const {
    const size_t variant = data_.series[number].variant;
    return {
        .marker = closed_marker(shape, (kRingRadius + 2 * static_cast<double>(variant % 3)) * marker_scale),
        .marker_outline = pen(colour, 1.4, variant),
        .bar_outline = pen(colour, 1.4, variant),
        .hatch = hatch_number(hatches() ? ordinals_[number] : 0),
        .hatch_colour = colour};
  }

  [[nodiscard]] SeriesStyle peer(size_t number, const QColor& grey, double marker_scale) const {
    const ChartSeries& series = data_.series[number];
    return {.line = pen(grey, 1, series.variant + 1),
            .marker = open_marker(data_.ticks_name_series && hatches() ? ordinals_[number] : series.colour,
                                  5.5 * marker_scale),
            .marker_outline = pen(grey, 1.6),
            .bar_outline = pen(grey, 1, series.variant),
            .hatch = hatch_number(1 + (data_.ticks_name_series ? ordinals_[number] : series.colour)),
            .hatch_colour = grey};
  }

  [[nodiscard]] SeriesStyle own(size_t number, const QColor& colour, size_t shape,
                                double marker_scale) const {
    const ChartSeries& series = data_.series[number];
    const Theme& theme = *look_.theme;
    const size_t ordinal = ordinals_[number];
    SeriesStyle style{
        .line = pen(colour, look_.medium == Medium::Column ? 1.4 : 1.8,
                    dashes_colours_ ? ordinal : series.variant),
        .marker = closed_marker(shape, kMarkerRadius * marker_scale),
        .marker_outline = pen(colour, 0.5),
        .marker_fill = colour,
        .bar_outline = series.variant < kOpacity.size() ? QPen(Qt::NoPen) : pen(theme.text, 0.8),
        .bar_fill = faded(colour, kOpacity[series.variant % kOpacity.size()]),
        .hatch = hatch_number(hatches() ? ordinal : 0),
        .hatch_colour = theme.surface};
    if (look_.is_grey() && series.style.colour.empty()) {
      constexpr std::array<QRgb, 3> kFills = {0x505050, 0xe2e2e2, 0xb4b4b4};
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

  const ChartData& data_;
  Sample sample_;
  const Look& look_;
  std::vector<size_t> ordinals_;  // of each series's key, among those of its kind
  bool dashes_colours_ = false;
};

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

QColor faded(QColor colour, float opacity) {
  colour.setAlphaF(opacity);
  return colour;
}

QList<QLineF> Hatch::lines_in(const QRectF& bar) const {
  const double width = bar.width();
  const double height = bar.height();
  QList<QLineF> lines;
  for (int i = 0; gap > 0 && (i + 0.5) * gap < width + height; ++i) {
    const double along = (i + 0.5) * gap;
    const QPointF start(std::max(0.0, along - height), std::min(along, height));
    const QPointF end(std::min(along, width), std::max(0.0, along - width));
    if (rising) {
      lines << QLineF(start, end);
    }
    if (falling) {
      lines << QLineF(start.x(), height - start.y(), end.x(), height - end.y());
    }
    if (level && along < height) {
      lines << QLineF(0, height - along, width, height - along);
    }
    if (upright && along < width) {
      lines << QLineF(along, 0, along, height);
    }
  }
  for (QLineF& line : lines) {
    line.translate(bar.topLeft());
  }
  return lines;
}

std::vector<SeriesStyle> styles_of(const ChartData& data, Sample sample, const Look& look,
                                   double marker_scale) {
  const Stylist stylist(data, sample, look);
  std::vector<SeriesStyle> styles(data.series.size());
  for (size_t series = 0; series < styles.size(); ++series) {
    styles[series] = stylist.style_of(series, marker_scale);
  }
  return styles;
}

std::vector<SeriesStyle> styles_of(const ChartData& data, std::span<const LegendKey> keys, Sample sample,
                                   const Look& look) {
  const Stylist stylist(data, sample, look);
  std::vector<SeriesStyle> styles(keys.size());
  std::ranges::transform(keys, styles.begin(), [&](const LegendKey& key) {
    const size_t first = key.series.front();
    return stylist.style_of(first, data.series[first].kind == SeriesKind::Published ? 0.8 : 1, key.is_shared);
  });
  return styles;
}

}  // namespace mulbench::ui
