#include "app/ui/chart/chart_view.h"

#include <algorithm>

#include <QLabel>
#include <QPainter>
#include <QToolButton>

#include "app/ui/chart/legend_keys.h"
#include "app/ui/chart/page.h"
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
  figure_ = ChartFigure(std::move(drawn), spec, {&theme});
  drawing_.frames.resize(figure_.panels.size());
  drawing_.rooms.resize(figure_.panels.size());
  panel_ = 0;
  message_->setText(when_empty);
  message_->setVisible(figure_.empty());
  selected_marks_.clear();
  select(selected_);
  updateGeometry();
  redraw();
}

int ChartView::heightForWidth(int width) const {
  return Page(figure_, width).least_height();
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
    canvas_.fill(figure_.look.theme->surface);
    canvas_.setDevicePixelRatio(ratio);
    drawing_ = paint(figure_, canvas_, size).value_or(drawing_);
  }
  legend_->set_cells(drawing_.legend);
  message_->setGeometry(drawing_.plots);
  reset_->adjustSize();
  reset_->move(width() - reset_->width() - 10, 8);
  reset_->setVisible(figure_.zoom() != Zoom{});
  update();
}

void ChartView::resizeEvent(QResizeEvent* /*event*/) {
  redraw();
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
  if (canvas_.devicePixelRatio() != devicePixelRatioF()) {  // the window has moved to another screen
    QMetaObject::invokeMethod(this, &ChartView::redraw, Qt::QueuedConnection);
  }
  const Theme& theme = *figure_.look.theme;
  QPainter painter(this);
  painter.drawImage(QPoint(), canvas_);
  painter.setRenderHint(QPainter::Antialiasing);
  if (hasFocus()) {
    painter.setPen(QPen(theme.accent, 1));
    painter.drawRoundedRect(QRectF(visibleRegion().boundingRect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
  }
  const bool is_round = kind().box == marker_box;
  QRectF ring;
  for (const Mark& mark : selected_marks_) {
    ring |= box_of(mark).adjusted(-1, -1, 1, 1);
  }
  const QRectF& area =
      drawing_
          .frames[selected_marks_.empty()
                      ? 0
                      : chart().series[selected_marks_[0].series].points[selected_marks_[0].point].panel]
          .area;
  if (is_round ? area.contains(ring.center()) : ring.intersects(area)) {
    const QRectF shown = is_round ? ring : ring & area.adjusted(-1, -1, 1, 1);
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
  return box_of(mark).center().toPoint();
}

QRectF ChartView::box_of(const Mark& mark) const {
  const size_t panel = chart().series[mark.series].points[mark.point].panel;
  return kind().box(drawing_.frames[panel], figure_.panels[panel], mark);
}

Frame ChartView::whole_frame() const {
  return figure_.fit(panel_, {}, drawing_.rooms[panel_]);
}

void ChartView::enter_panel_at(QPointF position) {
  for (size_t panel = 0; panel < drawing_.frames.size(); ++panel) {
    panel_ = drawing_.frames[panel].area.contains(position) ? panel : panel_;
  }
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
  for (size_t step = 0; place && selected_marks_.empty() && step < figure_.panels.size(); ++step) {
    const size_t panel = (panel_ + step) % figure_.panels.size();
    for (const std::vector<Mark>& series : figure_.panels[panel].by_series) {
      std::ranges::copy_if(series, std::back_inserter(selected_marks_),
                           [&](const Mark& mark) { return place_of(mark) == place; });
    }
    panel_ = selected_marks_.empty() ? panel_ : panel;
  }
  update();
}

// Asking for a series alone when it is alone already brings the others back.
void ChartView::toggle_series(size_t entry, bool alone) {
  const LegendKey& chosen = figure_.keys.at(entry);
  const bool was_alone = std::ranges::all_of(
      figure_.keys, [&](const LegendKey& key) { return key.hidden == (&key != &chosen); });
  std::vector<std::string> hidden;
  for (const LegendKey& key : figure_.keys) {
    for (const size_t series : key.series) {
      const bool is_chosen = &key == &chosen;
      if (alone ? !is_chosen && !was_alone : (is_chosen ? !key.hidden : chart().series[series].hidden)) {
        hidden.push_back(chart().series[series].name);
      }
    }
  }
  emit hidden_changed(hidden);
}

void ChartView::set_zoom(const Zoom& zoom) {
  if (zoom != figure_.zoom()) {
    figure_.spec.x_range = zoom.x;
    figure_.spec.y_range = zoom.y;
    redraw();
    emit zoomed(zoom);
  }
}

void ChartView::show_pixels(const QRectF& pixels, const Frame& of) {
  if (!marks().empty()) {
    set_zoom(zoom_to(pixels, of, whole_frame()));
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
