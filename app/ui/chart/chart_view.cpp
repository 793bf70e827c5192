#include "app/ui/chart/chart_view.h"

#include <algorithm>

#include <QLabel>
#include <QScrollArea>
#include <QToolButton>
#include <QToolTip>

#include "app/ui/widgets/text.h"

namespace mulbench::ui {

ChartView::ChartView(QWidget* parent)
    : Sheet(ChartFigure(), parent), message_(make_label({}, "empty")), reset_(new QToolButton(this)) {
  setObjectName("chart");
  setAccessibleName("Chart");
  setFocusPolicy(Qt::StrongFocus);
  setAttribute(Qt::WA_NoMousePropagation, false);  // which would keep the wheel from the scroll area
  setSelectionRectMode(QCP::srmCustom);
  connect(selectionRect(), &QCPSelectionRect::accepted, this, &ChartView::end_drag);
  connect(selectionRect(), &QCPSelectionRect::canceled, this, &ChartView::end_drag);  // by a plain click
  message_->setObjectName("chart_message");
  message_->setParent(this);
  message_->setAlignment(Qt::AlignCenter);
  reset_->setObjectName("reset_zoom_button");
  reset_->setText("Reset zoom");
  reset_->setToolTip("Show the whole chart (0)");
  reset_->setFocusPolicy(Qt::NoFocus);
  connect(reset_, &QToolButton::clicked, this, [this] { set_zoom({}); });
  redraw();
}

void ChartView::show_chart(ChartData drawn, const ChartSpec& spec, const Theme& theme,
                           const QString& when_empty, std::vector<const Run*> runs) {
  setAccessibleDescription(qt(drawn.title + ". " + drawn.subtitle));
  runs_ = std::move(runs);
  figure = ChartFigure(std::move(drawn), spec, {&theme});
  panel_ = 0;
  key_ = key_ < figure.keys.size() ? key_ : std::nullopt;
  selected_marks_.clear();
  selectionRect()->setPen(QPen(theme.accent));
  selectionRect()->setBrush(faded(theme.accent, 0.16F));
  message_->setText(when_empty);
  message_->setVisible(figure.empty());
  select(selected_);
  redraw();
}

void ChartView::redraw(int least_height) {
  if (hasFocus()) {
    QToolTip::hideText();
  }
  const int needed = lay_out({width(), isWindow() ? height() : parentWidget()->height()}, least_height);
  setBufferDevicePixelRatio(devicePixelRatioF());
  replot();
  message_->setGeometry(grid->outerRect());
  reset_->adjustSize();
  reset_->move(width() - reset_->width() - 10, 8);
  reset_->setVisible(figure.zoom() != Zoom{});
  setMinimumSize(1, std::max(needed, least_height));
}

// If a narrower chart could be lower, the scroll bar that narrowed it would come and go for ever.
void ChartView::resizeEvent(QResizeEvent* event) {
  if (size() != viewport().size()) {
    redraw(width() < event->oldSize().width() ? minimumHeight() : 0);
  }
}

void ChartView::paintEvent(QPaintEvent* event) {
  if (bufferDevicePixelRatio() != devicePixelRatioF()) {  // the window has moved to another screen
    QMetaObject::invokeMethod(this, [this] { redraw(); }, Qt::QueuedConnection);
  }
  Sheet::paintEvent(event);
  const Theme& theme = *figure.look.theme;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  if (hasFocus()) {
    const QRect focus =
        key_ ? keys[*key_]->outerRect().adjusted(-3, 0, 1, 0) : visibleRegion().boundingRect();
    painter.setPen(theme.accent);
    painter.drawRoundedRect(QRectF(focus).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
  }
  QRectF ring;
  QRectF area;
  for (const Mark& mark : selected_marks_) {
    ring |= box_of(mark).adjusted(-1, -1, 1, 1);
    area = panels[figure.point_of(mark).panel]->area().adjusted(-1, -1, 1, 1);
  }
  const bool is_round = figure.sample() == Sample::Line || figure.sample() == Sample::Marker;
  for (const QPen& pen : {QPen(theme.surface, 4), QPen(theme.text, 2)}) {
    painter.setPen(pen);
    if (is_round ? area.contains(ring.center()) : ring.intersects(area)) {
      is_round ? painter.drawEllipse(ring) : painter.drawRect(ring & area);
    }
  }
}

std::optional<PointPlace> ChartView::place_of(const Mark& mark) const {
  const ChartPoint& point = figure.point_of(mark);
  return point.position ? std::optional(PointPlace{point.run, *point.position}) : std::nullopt;
}

void ChartView::select(std::optional<PointPlace> place) {
  if (place && place == selected_ && !selected_marks_.empty()) {
    return;
  }
  const bool is_new = std::exchange(selected_, place) != place;
  selected_marks_.clear();
  for (size_t step = 0; place && selected_marks_.empty() && step < figure.panels.size(); ++step) {
    const size_t number = (panel_ + step) % figure.panels.size();
    std::ranges::copy_if(figure.panels[number].all(), std::back_inserter(selected_marks_),
                         [&](const Mark& mark) { return place_of(mark) == place; });
    panel_ = selected_marks_.empty() ? panel_ : number;
  }
  if (is_new && !selected_marks_.empty()) {
    scroll_to(box_of(selected_marks_.front()).center().toPoint());
  }
  update();
}

void ChartView::scroll_to(QPoint position) {
  if (auto* scroller = qobject_cast<QScrollArea*>(isWindow() ? nullptr : parent()->parent());
      scroller != nullptr && rect().contains(position)) {
    scroller->ensureVisible(position.x(), position.y(), 0, 20);
  }
}

void ChartView::go_to_key(std::optional<size_t> key) {
  key_ = key < keys.size() ? key : std::nullopt;
  if (key_) {
    scroll_to(keys[*key_]->outerRect().center());
  }
  update();
}

// Asking for a series alone when it is alone already brings the others back.
void ChartView::toggle_series(size_t entry, bool alone) {
  const LegendKey& chosen = figure.keys.at(entry);
  const bool was_alone =
      std::ranges::all_of(figure.keys, [&](const LegendKey& key) { return key.hidden == (&key != &chosen); });
  std::vector<std::string> hidden;
  for (const LegendKey& key : figure.keys) {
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
  if (zoom != figure.zoom()) {
    figure.spec.x_range = zoom.x;
    figure.spec.y_range = zoom.y;
    redraw();
    emit zoomed(zoom);
  }
}

Zoom ChartView::zoom_to(const QRectF& pixels) const {
  return panel().marks.empty() ? figure.zoom()
                               : Zoom{panel().x().zoom_between(pixels.left(), pixels.right()),
                                      panel().y().zoom_between(pixels.top(), pixels.bottom())};
}

void ChartView::zoom_about(QPointF centre, double factor) {
  const QRectF area = panel().area();
  set_zoom(zoom_to({centre + (area.topLeft() - centre) / factor, area.size() / factor}));
}

void ChartView::zoom_by(double factor) {
  const QPointF middle = panel().area().center();
  const QPointF selected =
      selected_marks_.empty() ? middle : panel().pixel_at(selected_marks_[0].key, selected_marks_[0].value);
  zoom_about(panel().area().contains(selected) ? selected : middle, factor);
}

}  // namespace mulbench::ui
