#include "app/ui/chart/custom_plot.h"

#include <algorithm>

#include "app/ui/chart/lettering.h"

namespace mulbench::ui {

namespace {

constexpr double kSlantDegrees = 35;
constexpr double kUnscaledPath = 6;  // the size at which QCustomPlot draws a marker's path as it is

// Every part of a plot belongs to it as soon as it is made.
// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks)

class HatchedBars : public QCPBars {
 public:
  HatchedBars(QCPAxis* keys, QCPAxis* values, SeriesStyle style)
      : QCPBars(keys, values), style_(std::move(style)) {
    setPen(style_.bar_outline);
    setBrush(style_.bar_fill);
    setStackingGap(0);
  }

 protected:
  void draw(QCPPainter* painter) override {
    QCPBars::draw(painter);
    for (const QCPBarsData& bar : *data()) {
      hatch(*painter, getBarRect(bar.key, bar.value) & clipRect());
    }
  }

  void drawLegendIcon(QCPPainter* painter, const QRectF& icon) const override {
    const QRectF bar = icon.adjusted(1, 2, -1, -2);
    painter->setPen(pen());
    painter->setBrush(brush());
    painter->drawRect(bar);
    hatch(*painter, bar);
  }

 private:
  void hatch(QCPPainter& painter, const QRectF& bar) const {
    constexpr double kThinnestHatched = 3;
    if (style_.hatch.gap > 0 && std::min(bar.width(), bar.height()) >= kThinnestHatched) {
      painter.setAntialiasing(true);
      painter.setPen(QPen(style_.hatch_colour, 0.8, Qt::SolidLine, Qt::FlatCap));
      painter.drawLines(style_.hatch.lines_in(bar));
    }
  }

  SeriesStyle style_;
};

QCPScatterStyle scatter_of(const SeriesStyle& style) {
  QCPScatterStyle scatter(style.marker, style.marker_outline, style.marker_fill, kUnscaledPath);
  scatter.setPen(style.marker_outline);
  scatter.setShape(style.marker.isEmpty() ? QCPScatterStyle::ssDot : QCPScatterStyle::ssCustom);
  return scatter;
}

// The slots of a scale that are in view, in an image of at most 400 pixels.
struct Bins {
  explicit Bins(const Scale& scale)
      : range(std::floor(scale.low + 0.5) - 0.5, std::ceil(scale.high - 0.5) + 0.5),
        count(std::clamp(qRound(range.size()), 1, kMostPixels)),
        pixels(kMostPixels / count) {}

  [[nodiscard]] size_t of(double at) const {
    return static_cast<size_t>((at - range.lower) / range.size() * count);
  }

  static constexpr int kMostPixels = 400;
  QCPRange range;
  int count;
  int pixels;  // of each
};

// How far labels reach past the ends of the axis, for which QCustomPlot leaves no room.
QMargins overhang(const Scale& keys, int width, double longest_label) {
  const QFontMetricsF font(chart_font(kAxisFontPixels));
  double left = 0;
  double right = 0;
  for (const Tick& tick : keys.ticks) {
    const double length = std::min(font.size(0, tick.label).width(), longest_label);
    const double share = keys.share_of(tick.at);
    if (keys.slanted) {
      left = std::max(left, length * std::cos(qDegreesToRadians(kSlantDegrees)) - width * share);
    } else {
      right = std::max(right, length / 2 - width * (1 - share));
    }
  }
  return {qCeil(left), 0, qCeil(right), 0};
}

}  // namespace

CustomPlot::CustomPlot(QCPLayoutGrid& cell, const Theme& theme)
    : cell_(cell),
      theme_(theme),
      panel_(new QCPAxisRect(cell.parentPlot())),
      x_(panel_->axis(QCPAxis::atBottom)),
      y_(panel_->axis(QCPAxis::atLeft)) {
  cell.addElement(0, 0, panel_);
  for (QCPAxis* axis : {x_, y_, panel_->axis(QCPAxis::atTop)}) {
    axis->setLayer(kTextLayer);
    axis->grid()->setLayer("grid");
  }
}

void CustomPlot::set_axis(QCPAxis& axis, const Scale& scale, int room, double longest_label) const {
  const QFont font = chart_font(kAxisFontPixels);
  const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
  for (const auto& [at, label] : scale.ticks) {
    ticker->addTick(at, label.contains('\n')
                            ? label
                            : QFontMetricsF(font).elidedText(label, Qt::ElideMiddle, longest_label));
  }
  axis.setTicker(ticker);
  axis.setRange(scale.low, scale.high);
  axis.setScaleType(scale.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
  axis.setTickLabelRotation(scale.slanted ? -kSlantDegrees : 0);
  axis.setTickLabelFont(font);
  axis.setTickLabelColor(scale.slot_values.empty() ? theme_.muted : theme_.text);
  axis.setTickLabelPadding(6);
  axis.setTickLength(0);
  axis.setSubTicks(false);
  // With no pen an SVG gets a black dot for each tick, and with a transparent one a PDF gets invalid paths.
  axis.setTickPen(QPen(theme_.grid, 1, Qt::SolidLine, Qt::FlatCap));
  axis.setBasePen(Qt::NoPen);
  axis.grid()->setVisible(scale.has_grid);
  axis.grid()->setPen(QPen(theme_.grid, 1));
  axis.grid()->setZeroLinePen(QPen(theme_.disabled, 1));
  axis.setPadding(2);
  axis.setLabel(wrap(scale.label, font, room));
  axis.setLabelFont(font);
  axis.setLabelColor(theme_.text);
}

void CustomPlot::set_axes(const Frame& frame, const QString& title, QSize room) {
  frame_ = &frame;
  const int width = qRound(frame.area.width());
  const double longest_across = frame.x.slanted ? kLongestSlanted : width;
  set_axis(*x_, frame.x, width, longest_across);
  if (!title.isEmpty()) {
    QCPAxis& top = *panel_->axis(QCPAxis::atTop);
    set_axis(top, {.label = title, .has_grid = false}, width - 10, 0);
    top.setLabelFont(chart_font(kAxisFontPixels, true));
    top.setTickLabels(false);
    top.setVisible(true);
  }
  const QMargins reach = overhang(frame.x, width, longest_across);
  panel_->setMinimumMargins({6 + reach.left(), 8, std::max(frame.right_margin, 8 + reach.right()), 6});
  // The label up the side wraps to what the labels across leave of the height.
  panel_->update(QCPLayoutElement::upPreparation);
  panel_->update(QCPLayoutElement::upMargins);
  set_axis(*y_, frame.y,
           room.height() - 2 * std::max(panel_->margins().top(), panel_->margins().bottom() / 2),
           room.width() / 2.0);
  y_->setRangeReversed(frame.downwards);
}

QCPGraph* CustomPlot::graph_of(const Curve& curve, bool lies) {
  auto* graph = lies ? new QCPGraph(y_, x_) : new QCPGraph(x_, y_);
  QVector<QCPGraphData> points(std::ssize(curve));
  std::ranges::transform(curve, points.begin(),
                         [](const auto& point) { return QCPGraphData(point.first, point.second); });
  if (!points.isEmpty() && points.front().key > points.back().key) {
    std::ranges::reverse(points);
  }
  graph->data()->set(points, std::ranges::is_sorted(points, {}, &QCPGraphData::key));
  graph->setPen(Qt::NoPen);
  return graph;
}

QCPAbstractPlottable* CustomPlot::sample(Sample sample, const SeriesStyle& style) {
  if (sample == Sample::Bar) {
    return new HatchedBars(x_, y_, style);
  }
  QCPGraph* graph = graph_of({});
  graph->setPen(style.line);
  graph->setLineStyle(sample == Sample::Line && style.line.style() != Qt::NoPen ? QCPGraph::lsLine
                                                                                : QCPGraph::lsNone);
  graph->setScatterStyle(scatter_of(style));
  return graph;
}

// A line with more points than pixels keeps the lowest and the highest of each column.
void CustomPlot::line(const Curve& curve, const QPen& pen, const std::string& /*name*/) {
  if (curve.size() > 1) {
    QCPGraph* graph = graph_of(curve);
    graph->setPen(pen);
    graph->setAdaptiveSampling(pen.widthF() < 1);
    graph->setAntialiased(pen.widthF() > 0);
  }
}

void CustomPlot::markers(const Curve& points, const SeriesStyle& style, const std::string& /*name*/) {
  if (!points.empty()) {
    QCPGraph* graph = graph_of(points);
    graph->setLineStyle(QCPGraph::lsNone);
    graph->setScatterStyle(scatter_of(style));
    graph->setAdaptiveSampling(false);
    graph->setAntialiasedScatters(!style.marker.isEmpty());
  }
}

void CustomPlot::band(const Curve& low, const Curve& high, const QColor& colour) {
  QCPGraph* top = graph_of(high);
  top->setBrush(colour);
  top->setChannelFillGraph(graph_of(low));
}

void CustomPlot::bars(std::span<const Bar> bars, double width, const SeriesStyle& style,
                      const std::string& /*name*/) {
  if (bars.empty()) {
    return;
  }
  auto* drawn = frame_->downwards ? new HatchedBars(y_, x_, style) : new HatchedBars(x_, y_, style);
  drawn->setWidth(width);
  drawn->setAntialiased(false);
  drawn->setAntialiasedFill(false);
  for (const auto& [key, length] : bars) {
    drawn->addData(key, length);
  }
  if (frame_->downwards) {
    drawn->moveAbove(std::exchange(last_bars_, drawn));
  }
}

void CustomPlot::whiskers(std::span<const Whisker> whiskers, const QColor& colour) {
  if (whiskers.empty()) {
    return;
  }
  std::vector sorted(whiskers.begin(), whiskers.end());
  std::ranges::stable_sort(sorted, {}, &Whisker::key);
  Curve middles;
  auto* errors = frame_->downwards ? new QCPErrorBars(y_, x_) : new QCPErrorBars(x_, y_);
  for (const auto& [key, value, interval] : sorted) {
    middles.emplace_back(key, value);
    errors->addData(value - interval.low, interval.high - value);
  }
  errors->setDataPlottable(graph_of(middles, frame_->downwards));
  errors->setPen(QPen(colour, 1, Qt::SolidLine, Qt::FlatCap));
  errors->setSymbolGap(0);
  errors->setWhiskerWidth(6);
}

// The map is an image. Where there are more cells than bins, the last one stands for its bin. Where there are
// few, each takes several of the image's pixels, so that no viewer blurs them together.
void CustomPlot::cells(std::span<const HeatCell> cells, const Scale& shades, std::span<const QRgb> colours) {
  const Bins across(frame_->x);
  const Bins down(frame_->y);
  std::vector<std::optional<double>> values(static_cast<size_t>(across.count) * down.count);
  for (const auto& [x, y, value] : cells) {
    if (across.range.contains(x) && down.range.contains(y)) {
      values[across.of(x) * down.count + down.of(y)] = value;
    }
  }
  auto* map = new QCPColorMap(x_, y_);
  map->data()->setSize(across.count * across.pixels, down.count * down.pixels);
  map->data()->setRange(across.range, down.range);
  for (int column = 0; column < map->data()->keySize(); ++column) {
    for (int row = 0; row < map->data()->valueSize(); ++row) {
      const std::optional<double>& value = values[column / across.pixels * down.count + row / down.pixels];
      map->data()->setCell(column, row, value.value_or(shades.low));
      map->data()->setAlpha(column, row, value ? 255 : 0);
    }
  }
  map->setInterpolate(false);
  map->setTightBoundary(true);

  auto* key = new QCPColorScale(cell_.parentPlot());
  cell_.addElement(0, 1, key);
  key->setLayer(kTextLayer);
  key->setBarWidth(10);
  auto* level = new QCPMarginGroup(cell_.parentPlot());
  key->setMarginGroup(QCP::msTop | QCP::msBottom, level);
  panel_->setMarginGroup(QCP::msTop | QCP::msBottom, level);
  QCPColorGradient gradient;
  for (size_t stop = 0; stop < colours.size(); ++stop) {
    gradient.setColorStopAt(static_cast<double>(stop) / static_cast<double>(colours.size() - 1),
                            colours[stop]);
  }
  key->setGradient(gradient);
  for (QCPAxis* side : key->axis()->axisRect()->axes()) {
    set_axis(*side, side == key->axis() ? shades : Scale{shades.low, shades.high, shades.logarithmic},
             qRound(frame_->area.height()) + 20, 100);
    side->grid()->setVisible(false);
  }
  map->setColorScale(key);
}

void CustomPlot::label(const Label& label) {
  auto* text = new QCPItemText(cell_.parentPlot());
  text->setLayer(kTextLayer);
  text->setClipToAxisRect(false);
  text->position->setAxes(x_, y_);
  text->position->setCoords(label.at);
  text->setPositionAlignment(label.anchor);
  text->setRotation(label.upright ? -90 : 0);
  text->setPadding({label.gap, label.gap, label.gap, label.gap});
  text->setText(label.text.simplified());
  text->setFont(chart_font(kLabelFontPixels));
  text->setColor(label.colour);
  text->setBrush(label.backdrop.isValid() ? QBrush(label.backdrop) : QBrush());
}

// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

}  // namespace mulbench::ui
