#include "app/ui/chart/chart_view.h"

#include <algorithm>

#include <QLabel>
#include <QPainter>
#include <QToolButton>

#include "app/ui/chart/legend_keys.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {

ChartView::ChartView(QWidget* parent)
    : QWidget(parent),
      message_(make_label({}, "empty")),
      legend_(new LegendKeys([this](size_t entry, bool alone) { toggle_series(entry, alone); }, this)),
      reset_(new QToolButton(this)) {
  setObjectName("chart");
  setAccessibleName("Chart");
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
  setAttribute(Qt::WA_OpaquePaintEvent);
  QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  policy.setHeightForWidth(true);
  setSizePolicy(policy);
  message_->setObjectName("chart_message");
  message_->setParent(this);
  message_->setAlignment(Qt::AlignCenter);
  reset_->setObjectName("reset_zoom_button");
  reset_->setText("Reset zoom");
  reset_->setToolTip("Show the whole chart (0)");
  reset_->setFocusPolicy(Qt::NoFocus);
  reset_->hide();
  connect(reset_, &QToolButton::clicked, this, [this] { set_zoom({}); });
}

void ChartView::show_chart(ChartData drawn, const ChartSpec& spec, const Theme& theme,
                           const QString& when_empty, std::vector<const Run*> runs) {
  setAccessibleDescription(qt(drawn.title + ". " + drawn.subtitle));
  runs_ = std::move(runs);
  drawing_.set_chart(std::move(drawn), spec, {&theme});
  message_->setText(when_empty);
  message_->setVisible(marks().empty());
  selected_marks_.clear();
  select(selected_);
  updateGeometry();
  redraw();
}

int ChartView::heightForWidth(int width) const {
  return drawing_.captions().height_for(width);
}

void ChartView::redraw() {
  // The scroll area around the view makes it this high, but only after the chart has changed.
  const QSize size(width(), std::max(height(), heightForWidth(width())));
  const double ratio = devicePixelRatioF();
  if (const QSize pixels(qCeil(size.width() * ratio), qCeil(size.height() * ratio));
      canvas_.size() != pixels) {
    canvas_ = QImage(pixels, QImage::Format_RGB32);
  }
  if (!canvas_.isNull()) {
    canvas_.fill(drawing_.theme().surface);
    canvas_.setDevicePixelRatio(ratio);
    drawing_.paint(canvas_, size, 1);
  }
  legend_->set_cells(drawing_.layout().legend);
  message_->setGeometry(drawing_.layout().plot);
  reset_->adjustSize();
  reset_->move(width() - reset_->width() - 10, 8);
  reset_->setVisible(drawing_.zoom() != Zoom{});
  update();
}

void ChartView::resizeEvent(QResizeEvent* /*event*/) {
  redraw();
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
  if (canvas_.devicePixelRatio() != devicePixelRatioF()) {  // the window has moved to another screen
    QMetaObject::invokeMethod(this, &ChartView::redraw, Qt::QueuedConnection);
  }
  const Theme& theme = drawing_.theme();
  QPainter painter(this);
  painter.drawImage(QPoint(), canvas_);
  painter.setRenderHint(QPainter::Antialiasing);
  if (hasFocus()) {
    painter.setPen(QPen(theme.accent, 1));
    painter.drawRoundedRect(QRectF(visibleRegion().boundingRect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
  }
  const bool is_round = marks().form == Form::Lines || marks().form == Form::Dots;
  QRectF ring;
  for (const Mark& mark : selected_marks_) {
    ring |= frame().box_of(mark, marks()).adjusted(-1, -1, 1, 1);
  }
  if (is_round ? frame().area.contains(ring.center()) : ring.intersects(frame().area)) {
    const QRectF shown = is_round ? ring : ring & frame().area.adjusted(-1, -1, 1, 1);
    for (const QPen& pen : {QPen(theme.surface, 4), QPen(theme.text, 2)}) {
      painter.setPen(pen);
      painter.drawRoundedRect(shown, is_round ? ring.width() : 1, is_round ? ring.width() : 1);
    }
  }
  if (drag_ && !drag_->pans && drag_->now != drag_->start) {
    painter.setPen(QPen(theme.accent, 1));
    painter.setBrush(QColor(theme.accent.red(), theme.accent.green(), theme.accent.blue(), 40));
    painter.drawRect(QRectF(drag_->start, drag_->now).normalized() & frame().area);
  }
}

QPoint ChartView::centre_of(const Mark& mark) const {
  return frame().box_of(mark, marks()).center().toPoint();
}

std::optional<PointPlace> ChartView::place_of(const Mark& mark) const {
  const ChartPoint& point = chart().series[mark.series].points[mark.point];
  return point.position ? std::optional(PointPlace{point.run, *point.position}) : std::nullopt;
}

void ChartView::select(std::optional<PointPlace> place) {
  if (place && place == selected_ && !selected_marks_.empty()) {
    return;
  }
  selected_ = place;
  selected_marks_.clear();
  for (size_t series = 0; place && series < marks().by_series.size(); ++series) {
    std::ranges::copy_if(marks().by_series[series], std::back_inserter(selected_marks_),
                         [&](const Mark& mark) { return place_of(mark) == place; });
  }
  update();
}

// Asking for a series alone when it is alone already brings the others back.
void ChartView::toggle_series(size_t entry, bool alone) {
  const ChartSeries& chosen = chart().series[drawing_.captions().legend().entries().at(entry).series];
  const bool was_alone = std::ranges::all_of(
      chart().series, [&](const ChartSeries& series) { return series.hidden == (&series != &chosen); });
  std::vector<std::string> hidden;
  for (const ChartSeries& series : chart().series) {
    const bool is_chosen = &series == &chosen;
    if (alone ? !is_chosen && !was_alone : series.hidden != is_chosen) {
      hidden.push_back(series.label);
    }
  }
  emit hidden_changed(hidden);
}

void ChartView::set_zoom(const Zoom& zoom) {
  if (zoom != drawing_.zoom()) {
    drawing_.set_zoom(zoom);
    redraw();
    emit zoomed(zoom);
  }
}

void ChartView::show_pixels(const QRectF& pixels, const Frame& of) {
  if (!marks().empty()) {
    set_zoom(zoom_to(pixels, of, drawing_.whole_frame()));
  }
}

void ChartView::zoom_about(QPointF centre, double factor) {
  const QRectF& area = frame().area;
  show_pixels({centre + (area.topLeft() - centre) / factor, area.size() / factor}, frame());
}

void ChartView::zoom_by(double factor) {
  const QRectF& area = frame().area;
  const QPointF selected =
      selected_marks_.empty() ? area.center() : frame().pixel_of(selected_marks_.front());
  zoom_about(area.contains(selected) ? selected : area.center(), factor);
}

}  // namespace mulbench::ui
