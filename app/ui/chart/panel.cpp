#include "app/ui/chart/panel.h"

#include <algorithm>

#include "app/ui/chart/lettering.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

Scale scale_of(QCPAxisRect& panel, const ChartFigure& figure, bool across) {
  const ChartSpec& spec = figure.spec;
  return across ? Scale(panel.axis(QCPAxis::atBottom), *figure.look.theme, spec.x_range, spec.edits.x_label)
                : Scale(panel.axis(QCPAxis::atLeft), *figure.look.theme, spec.y_range, spec.edits.y_label);
}

}  // namespace

void HatchedBars::draw(QCPPainter* painter) {
  QCPBars::draw(painter);
  for (const QCPBarsData& bar : *data()) {
    hatch(*painter, getBarRect(bar.key, bar.value) & clipRect());
  }
}

void HatchedBars::drawLegendIcon(QCPPainter* painter, const QRectF& icon) const {
  painter->setPen(pen());
  painter->setBrush(brush());
  painter->drawRect(icon.adjusted(1, 2, -1, -2));
  hatch(*painter, icon.adjusted(1, 2, -1, -2));
}

// Each line is cut to the bar here, since Qt's SVG has no clipping.
void HatchedBars::hatch(QCPPainter& painter, const QRectF& bar) const {
  constexpr double kThinnestHatched = 3;
  const double width = bar.width();
  const double height = bar.height();
  for (const char stroke : std::min(width, height) >= kThinnestHatched ? style.hatch.strokes : "") {
    painter.setAntialiasing(true);
    painter.setPen(QPen(style.hatch_colour, 0.8, Qt::SolidLine, Qt::FlatCap));
    const double reach = (stroke == '-' ? 0 : width) + (stroke == '|' ? 0 : height);
    QList<QLineF> lines;
    for (int i = 0; (i + 0.5) * style.hatch.gap < reach; ++i) {
      const double at = (i + 0.5) * style.hatch.gap;
      const QLineF rising(std::max(0.0, at - height), std::min(at, height), std::min(at, width),
                          std::max(0.0, at - width));
      const QLineF falling(rising.x1(), height - rising.y1(), rising.x2(), height - rising.y2());
      const QLineF straight =
          stroke == '-' ? QLineF(0, height - at, width, height - at) : QLineF(at, 0, at, height);
      lines << (stroke == '/' ? rising : (stroke == '\\' ? falling : straight)).translated(bar.topLeft());
    }
    painter.drawLines(lines);
  }
}

Panel::Panel(QCustomPlot* plot, const ChartFigure& whole, size_t place)
    : QCPAxisRect(plot),
      figure(whole),
      theme(*whole.look.theme),
      marks(whole.panels[place]),
      number(place),
      keys(scale_of(*this, whole, !marks.lies)),
      values(scale_of(*this, whole, marks.lies)) {
  for (QCPAxis* side :
       axes(QCPAxis::atBottom | QCPAxis::atLeft | QCPAxis::atTop)) {  // axes() has no fixed order
    side->setLayer(kTextLayer);
    side->grid()->setLayer("grid");
  }
  setVisible(!figure.empty());
  setMinimumSize(50, figure.panels.size() > 2 ? 110 : (figure.look.medium == Medium::Column ? 184 : 130));
}

QPointF Panel::pixel_at(double key, double value) const {
  const QPointF pixel(keys.axis->coordToPixel(key), values.axis->coordToPixel(value));
  return marks.lies ? pixel.transposed() : pixel;
}

QRectF Panel::box_of(const Mark& mark) const {
  constexpr double kReach = 9;
  if (marks.sample == Sample::Line || marks.sample == Sample::Marker) {
    return {pixel_at(mark.key, mark.value) - QPointF(kReach, kReach), QSizeF(2 * kReach, 2 * kReach)};
  }
  const bool is_bar = marks.sample == Sample::Bar;
  const QRectF box(pixel_at(mark.key - marks.width / 2, is_bar ? mark.base : mark.value - 0.5),
                   pixel_at(mark.key + marks.width / 2, is_bar ? mark.value : mark.value + 0.5));
  return box.normalized() + (is_bar && !marks.lies ? QMarginsF(0, 2, 0, 2) : QMarginsF());
}

std::optional<Interval> Panel::interval_of(const Mark& mark) const {
  const ChartPoint& point = figure.point_of(mark);
  if (!point.has_interval()) {
    return std::nullopt;
  }
  const auto [low, high] = *point.confidence;
  return Interval{marks.logarithmic && low <= 0 ? std::min(values.low(), point.y) : low, high};
}

void Panel::fit_values(const Marks& fitted, Floor floor, double headroom) {
  Numbers numbers{.logarithmic = marks.logarithmic, .floor = floor, .headroom = headroom};
  for (const Mark& mark : fitted.all()) {
    const Interval interval = figure.point_of(mark).confidence.value_or(Interval{mark.value, mark.value});
    for (const double at :
         {mark.value, interval.high, marks.logarithmic && interval.low <= 0 ? mark.value : interval.low}) {
      widen(numbers.all, at);
      widen(keys.shows(mark.key) ? numbers.shown : numbers.all, at);
    }
  }
  values.fit_numbers(numbers, figure.data.y_label, figure.data.unit);
}

void Panel::fit(const Marks& fitted) {
  setMinimumMargins({6, 8, 8, 6});
  figure.kind->fit(*this, fitted);
  if (!figure.data.panels.empty()) {
    QCPAxis& top = *Scale(axis(QCPAxis::atTop), theme).axis;
    top.setLabelFont(chart_font(kAxisFontPixels, true));
    top.setLabel(wrap(qt(figure.data.panels[number]), top.labelFont(), qRound(x().pixels())));
    top.setVisible(true);
  }
  // QCustomPlot leaves no room for labels that reach past the ends of the axis.
  update(upPreparation);
  const QCPAxis& across = *x().axis;
  const double slant = qDegreesToRadians(across.tickLabelRotation());
  QMargins least = minimumMargins();
  for (int tick = 0; tick < across.tickVector().size(); ++tick) {
    const double length =
        QFontMetricsF(across.tickLabelFont()).size(0, across.tickVectorLabels()[tick]).width();
    const double at = across.coordToPixel(across.tickVector()[tick]) - left();
    least = least | (slant == 0 ? QMargins(0, 0, 4 + qCeil(length / 2 + at - width()), 0)
                                : QMargins(6 + qCeil(length * std::cos(slant) - at), 0, 0, 0));
  }
  setMinimumMargins(least);
}

void Panel::fill() {
  constexpr int kMostBadges = 500;  // more would cover the plot
  if (!marks.empty()) {
    figure.kind->draw(*this);
  }
  int badges = 0;
  for (const Mark& mark : marks.all()) {
    if (figure.point_of(mark).disturbed && shows(mark) && ++badges <= kMostBadges) {
      QCPItemText* badge = add_label(mark.key, mark.value, kDisturbedMark, Qt::AlignLeft | Qt::AlignTop);
      badge->setColor(theme.surface);
      badge->setBrush(theme.danger);
    }
  }
}

// A thin line with more points than pixels keeps the lowest and the highest of each column.
QCPGraph* Panel::add_graph(const Curve& curve, const QPen& line, const QCPScatterStyle& marker) {
  auto* graph = new QCPGraph(keys.axis, values.axis);
  QVector<QCPGraphData> points(std::ssize(curve));
  std::ranges::transform(curve, points.begin(),
                         [](const auto& at) { return QCPGraphData(at.first, at.second); });
  if (!points.isEmpty() && points.front().key > points.back().key) {
    std::ranges::reverse(points);
  }
  graph->data()->set(points, std::ranges::is_sorted(points, {}, &QCPGraphData::key));
  graph->setPen(line);
  graph->setLineStyle(line.style() == Qt::NoPen ? QCPGraph::lsNone : QCPGraph::lsLine);
  graph->setScatterStyle(marker);
  graph->setAdaptiveSampling(line.widthF() < 1);
  graph->setAntialiased(line.widthF() > 0);
  return graph;
}

QCPAbstractPlottable* Panel::add_series(std::span<const Mark> shown, const SeriesStyle& style) {
  QCPAbstractPlottable* added = nullptr;
  if (marks.sample == Sample::Bar) {
    auto* bars = new HatchedBars(keys.axis, values.axis, style);
    bars->setPen(style.bar_outline);
    bars->setBrush(style.bar_fill);
    bars->setWidth(std::max(marks.width, 1 / keys.pixels_per_unit()));
    bars->setStackingGap(0);
    bars->setAntialiased(false);
    std::ranges::for_each(shown, [&](const Mark& mark) { bars->addData(mark.key, mark.value - mark.base); });
    added = bars;
  } else {
    Curve curve(shown.size());
    std::ranges::transform(shown, curve.begin(),
                           [](const Mark& mark) { return std::pair(mark.key, mark.value); });
    added = add_graph(curve, marks.sample == Sample::Line ? style.line : Qt::NoPen, style.marker);
  }
  added->setName(shown.empty() ? "" : qt(figure.data.series[shown.front().series].label));
  return added;
}

void Panel::add_whiskers(std::span<const Mark> shown, const QColor& colour) {
  std::multimap<double, Interval> intervals;
  for (const Mark& mark : shown) {
    if (const std::optional<Interval> interval = interval_of(mark)) {
      intervals.emplace(mark.key, *interval);
    }
  }
  if (intervals.empty()) {
    return;
  }
  auto* whiskers = new QCPErrorBars(keys.axis, values.axis);
  Curve feet;
  for (const auto& [key, interval] : intervals) {
    feet.emplace_back(key, interval.low);
    whiskers->addData(0, interval.high - interval.low);
  }
  whiskers->setDataPlottable(add_graph(feet));
  whiskers->setPen(QPen(colour, 1, Qt::SolidLine, Qt::FlatCap));
  whiskers->setSymbolGap(0);
  whiskers->setWhiskerWidth(6);
}

QCPItemText* Panel::add_label(double key, double value, const QString& text, Qt::Alignment anchor, int gap,
                              bool upright) {
  QCPItemText* label = labels.emplace_back(new QCPItemText(parentPlot()));
  label->setLayer(kTextLayer);
  label->setClipToAxisRect(false);
  label->position->setAxes(keys.axis, values.axis);
  label->position->setCoords(key, value);
  label->setPositionAlignment(anchor);
  label->setRotation(upright ? -90 : 0);
  label->setPadding(QMargins() + gap);
  label->setText(text.simplified());
  label->setFont(chart_font(kLabelFontPixels));
  label->setColor(theme.muted);
  return label;
}

}  // namespace mulbench::ui
