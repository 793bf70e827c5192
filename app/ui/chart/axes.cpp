#include "app/ui/chart/axes.h"

#include <algorithm>

#include <qcustomplot.h>

#include "app/ui/chart/lettering.h"

namespace mulbench::ui {
namespace {

constexpr double kSlantDegrees = 35;
constexpr QSize kRoomForLabels(70, 40);
constexpr double kMostLabelShare = 0.5;

// The axis runs over shares of the scale, so that no range is too wide or too narrow for it.
void set_up_axis(QCPAxis& axis, const Scale& scale, const QString& label, int room, double longest_label,
                 const Theme& theme) {
  const QFont font = chart_font(kAxisFontPixels);
  const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
  for (const Tick& tick : scale.ticks) {
    ticker->addTick(std::clamp(scale.share_of(tick.at), 0.0, 1.0),
                    QFontMetricsF(font).elidedText(tick.label, Qt::ElideMiddle, longest_label));
  }
  axis.setTicker(ticker);
  axis.setRange(0, 1);
  axis.setTickLabelRotation(scale.slanted ? -kSlantDegrees : 0);
  axis.setTickLabelFont(font);
  axis.setTickLabelColor(scale.slot_values.empty() || axis.orientation() == Qt::Horizontal ? theme.muted
                                                                                           : theme.text);
  axis.setTickLabelPadding(6);
  axis.setTickLength(0);
  axis.setSubTicks(false);
  // With no pen an SVG gets a black dot for each tick, and with a transparent one a PDF gets invalid paths.
  axis.setTickPen(QPen(theme.grid, 1, Qt::SolidLine, Qt::FlatCap));
  axis.setBasePen(Qt::NoPen);
  axis.grid()->setPen(QPen(theme.grid, 1));
  axis.grid()->setZeroLinePen(Qt::NoPen);
  axis.setPadding(2);
  axis.setLabel(wrap(label, font, room).join('\n'));
  axis.setLabelFont(font);
  axis.setLabelColor(theme.text);
}

// How far labels reach past the ends of the axis, for which QCustomPlot leaves no room.
QMargins overhang(const Scale& keys, int width, double longest_label) {
  const QFontMetricsF font(chart_font(kAxisFontPixels));
  double left = 0;
  double right = 0;
  for (const Tick& tick : keys.ticks) {
    const double length = std::min(font.horizontalAdvance(tick.label), longest_label);
    const double share = keys.share_of(tick.at);
    if (keys.slanted) {
      left = std::max(left, length * std::cos(qDegreesToRadians(kSlantDegrees)) - width * share);
    } else {
      right = std::max(right, length / 2 - width * (1 - share));
    }
  }
  return {qCeil(left), 0, qCeil(right), 0};
}

// Through zero, or else along the foot of the values.
void paint_floor(QPainter& painter, const Frame& frame, const Theme& theme) {
  const QRectF& area = frame.area;
  const auto floor_of = [](const Scale& scale) { return std::clamp(0.0, scale.low, scale.high); };
  painter.setPen(QPen(theme.disabled, 1));
  if (!frame.downwards) {
    const double y = frame.up(floor_of(frame.y));
    painter.drawLine(QLineF(area.left(), y, area.right(), y));
  } else if (frame.x.slot_values.empty()) {
    const double x = frame.across(floor_of(frame.x));
    painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
  }
}

}  // namespace

Axes::Axes() : plot_(std::make_unique<QCustomPlot>()) {
  plot_->setBackground(Qt::NoBrush);
  plot_->setPlottingHint(QCP::phCacheLabels, false);
}

Axes::~Axes() = default;

bool Axes::paint(QPaintDevice& device, const Step& backdrop, const AxesLayout& layout, const Theme& theme,
                 Frame& frame, const Step& contents) {
  QCPPainter painter;
  if (!painter.begin(&device)) {
    return false;
  }
  painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
  backdrop(painter);
  if (layout.place.isEmpty()) {
    return painter.end();
  }
  const QSize room = (layout.place.size() - kRoomForLabels).expandedTo({50, 50});
  const double longest_across = frame.x.slanted ? layout.place.height() * 0.8 : room.width();
  set_up_axis(*plot_->xAxis, frame.x, layout.x_label, room.width(), longest_across, theme);
  set_up_axis(*plot_->yAxis, frame.y, layout.y_label, room.height(), layout.place.width() * kMostLabelShare,
              theme);
  plot_->yAxis->setRangeReversed(frame.downwards);
  plot_->xAxis->grid()->setVisible(layout.x_grid);
  plot_->yAxis->grid()->setVisible(layout.y_grid);
  const QMargins reach = overhang(frame.x, room.width() * 3 / 4, longest_across);
  plot_->axisRect()->setMinimumMargins(
      QMargins(6 + reach.left(), 8, std::max(layout.right_margin, 8 + reach.right()), 6));

  painter.save();
  painter.translate(layout.place.topLeft());
  plot_->toPainter(&painter, layout.place.width(), layout.place.height());
  painter.restore();
  const QRect inside = plot_->axisRect()->rect().translated(layout.place.topLeft() - QPoint(0, 1));
  frame.area = QRectF(inside.topLeft(), inside.size().expandedTo({1, 1}));
  paint_floor(painter, frame, theme);
  painter.setRenderHint(QPainter::Antialiasing);
  contents(painter);
  return painter.end();
}

}  // namespace mulbench::ui
