// What the mouse and the keyboard do in a ChartView.
#include <algorithm>

#include <QToolTip>

#include "app/ui/chart/chart_view.h"
#include "app/ui/chart/point_text.h"

namespace mulbench::ui {
namespace {

// Where markers overlap, as ours and a paper's do when they agree, the nearest few are all described.
constexpr size_t kMostDescribed = 3;
constexpr int kLeastDrag = 8;
constexpr double kPanShare = 0.2;

// `along` steps through the mark's series. At its end, and for `between`, the step is to the nearest point of
// the next series that has any.
Mark neighbour(const Panel& panel, const Mark& from, int along, int between) {
  const auto& all = panel.marks.by_series;
  const auto next = std::ranges::lower_bound(all[from.series], from.point, {}, &Mark::point) -
                    all[from.series].begin() + along;
  if (along != 0 && next >= 0 && next < std::ssize(all[from.series])) {
    return all[from.series][next];
  }
  size_t series = from.series;
  do {
    series = (series + all.size() + along + between) % all.size();
  } while (all[series].empty());
  const auto x_of = [&](const Mark& mark) {
    return static_cast<ptrdiff_t>(panel.figure.point_of(mark).x_index);
  };
  return std::ranges::min(all[series], {},
                          [&](const Mark& mark) { return std::abs(x_of(mark) - x_of(from)); });
}

}  // namespace

void ChartView::enter_panel_at(QPoint position) {
  for (const Panel* each : panels) {
    panel_ = each->rect().contains(position) ? each->number : panel_;
  }
}

std::optional<size_t> ChartView::key_at(QPoint position) const {
  const auto key =
      std::ranges::find_if(keys, [&](auto* each) { return each->outerRect().contains(position); });
  return key == keys.end() ? std::nullopt : std::optional<size_t>(key - keys.begin());
}

std::vector<Mark> ChartView::marks_at(QPointF position) const {
  std::vector<Mark> hits;
  if (panel().area().adjusted(-8, -8, 8, 8).contains(position)) {
    std::ranges::copy_if(panel().marks.all(), std::back_inserter(hits),
                         [&](const Mark& mark) { return panel().box_of(mark).contains(position); });
  }
  std::ranges::stable_sort(
      hits, {}, [&](const Mark& mark) { return (box_of(mark).center() - position).manhattanLength(); });
  hits.resize(std::min(hits.size(), kMostDescribed));
  return hits;
}

void ChartView::describe(const std::vector<Mark>& marks, QPoint position) {
  QStringList parts;
  std::ranges::for_each(marks, [&](const Mark& mark) { parts << ui::describe(chart(), mark, runs_); });
  QToolTip::showText(mapToGlobal(position),
                     marks.empty() ? "" : "<table width=400><tr><td>" + parts.join("<hr>") + "</table>",
                     this);
}

// The first that is ours, or else the first.
void ChartView::pick(const std::vector<Mark>& marks) {
  const Mark mark = std::ranges::min(marks, {}, [this](const Mark& each) { return !place_of(each); });
  selected_marks_.clear();
  select(place_of(mark));
  std::erase_if(selected_marks_, [&](const Mark& other) { return other.series == mark.series; });
  selected_marks_.insert(selected_marks_.begin(), mark);
  if (selected_) {
    emit point_selected(*selected_);
  } else {
    emit point_deselected();
  }
}

// The first step is to the first point in view. The view follows a step that leaves it.
void ChartView::step(QPoint direction) {
  if (panel().marks.empty()) {
    return;
  }
  const QPoint way = panel().marks.lies ? direction.transposed() : direction;
  const Mark next = !selected_marks_.empty() && figure.point_of(selected_marks_[0]).panel == panel_
                        ? neighbour(panel(), selected_marks_[0], way.x(), way.y())
                        : std::ranges::min(panel().marks.all(), {},
                                           [this](const Mark& mark) { return !panel().shows(mark); });
  pick({next});
  if (!panel().shows(next)) {
    QRectF area = panel().area();
    area.moveCenter(panel().pixel_at(next.key, next.value));
    set_zoom(zoom_to(area));
  }
  const QPoint pixel = panel().pixel_at(next.key, next.value).toPoint();
  scroll_to(pixel);
  describe({next}, pixel);
}

// Tab goes from the plots to the legend, and then on.
bool ChartView::focusNextPrevChild(bool next) {
  const bool stays = hasFocus() && !keys.empty() && next != key_.has_value();
  go_to_key(stays && next ? std::optional<size_t>(0) : std::nullopt);
  return stays || Sheet::focusNextPrevChild(next);
}

void ChartView::focusInEvent(QFocusEvent* event) {
  go_to_key(event->reason() == Qt::BacktabFocusReason ? std::optional<size_t>(0) : std::nullopt);
}

void ChartView::keyPressEvent(QKeyEvent* event) {
  const bool with_ctrl = event->modifiers().testFlag(Qt::ControlModifier);
  const int key = event->modifiers().testFlag(Qt::AltModifier) || (with_ctrl && !key_) ? 0 : event->key();
  const QPoint direction(int{key == Qt::Key_Right} - int{key == Qt::Key_Left},
                         int{key == Qt::Key_Down} - int{key == Qt::Key_Up});
  const bool enters = key == Qt::Key_Return || key == Qt::Key_Enter;
  if (key_ && !direction.isNull()) {
    go_to_key((*key_ + keys.size() + direction.x() + direction.y()) % keys.size());
  } else if (key_ && (enters || key == Qt::Key_Space)) {
    toggle_series(*key_, with_ctrl);
  } else if (!direction.isNull() && event->modifiers().testFlag(Qt::ShiftModifier)) {
    const QRectF area = panel().area();
    set_zoom(zoom_to(area.translated(direction.x() * area.width() * kPanShare,
                                     direction.y() * area.height() * kPanShare)));
  } else if (!direction.isNull()) {
    step(direction);
  } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
    zoom_by(key == Qt::Key_Minus ? 1 / kZoomStep : kZoomStep);
  } else if ((key == Qt::Key_PageDown || key == Qt::Key_PageUp) && panels.size() > 1) {
    panel_ = (panel_ + (key == Qt::Key_PageDown ? 1 : panels.size() - 1)) % panels.size();
    step({1, 0});
  } else if (key == Qt::Key_0 || key == Qt::Key_Home) {
    set_zoom({});
  } else if (enters && selected_) {
    emit point_activated(*selected_);
  } else {
    event->ignore();
  }
}

void ChartView::mousePressEvent(QMouseEvent* event) {
  enter_panel_at(event->pos());
  key_.reset();
  const bool pans = event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier);
  grip_ = pans ? std::optional(event->position()) : std::nullopt;
  if (const std::optional<size_t> key = key_at(event->pos()); key && event->button() == Qt::LeftButton) {
    toggle_series(*key, event->modifiers().testFlag(Qt::ControlModifier));
  } else if (!pans && event->button() == Qt::LeftButton) {
    Sheet::mousePressEvent(event);
  } else if (const std::vector<Mark> hits = marks_at(event->position()); !pans && !hits.empty()) {
    pick(hits);  // for the menu to act on
  }
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
  if (event->buttons() == Qt::NoButton) {
    enter_panel_at(event->pos());
    setCursor(key_at(event->pos()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    describe(marks_at(event->position()), event->pos());
  } else if (grip_) {
    set_zoom(
        zoom_to(panel().area().translated(*std::exchange(grip_, event->position()) - event->position())));
  } else {
    Sheet::mouseMoveEvent(event);
  }
}

// A drag along one axis zooms that axis alone.
void ChartView::end_drag(const QRect& dragged) {
  const QRectF box = QRectF(dragged.topLeft(), dragged.bottomRight()).normalized();
  const QRectF inside = box.adjusted(0, 0, 0.5, 0.5) & panel().area();
  if (box.width() < kLeastDrag && box.height() < kLeastDrag) {
    if (const std::vector<Mark> hits = marks_at(box.center()); !hits.empty()) {
      pick(hits);
    }
  } else if (!inside.isEmpty()) {
    set_zoom({box.width() < kLeastDrag ? figure.zoom().x : zoom_to(inside).x,
              box.height() < kLeastDrag ? figure.zoom().y : zoom_to(inside).y});
  }
  replot(rpQueuedReplot);
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* event) {
  const std::vector<Mark> hits = marks_at(event->position());
  if (key_at(event->pos())) {
    mousePressEvent(event);
  } else if (hits.empty()) {
    set_zoom({});
  } else if (pick(hits); selected_) {
    emit point_activated(*selected_);
  }
}

// A chart that is taller than its room needs the wheel for scrolling, unless Ctrl is down.
void ChartView::wheelEvent(QWheelEvent* event) {
  constexpr double kOneNotch = 120;
  enter_panel_at(event->position().toPoint());
  const bool scrolls = !isWindow() && height() > parentWidget()->height();
  event->setAccepted(panel().area().contains(event->position()) &&
                     (!scrolls || event->modifiers().testFlag(Qt::ControlModifier)));
  if (event->isAccepted()) {
    zoom_about(event->position(), std::pow(kZoomStep, event->angleDelta().y() / kOneNotch));
  }
}

bool ChartView::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) {
    return Sheet::event(event);
  }
  const QPoint position = static_cast<QHelpEvent*>(event)->pos();
  if (key_at(position)) {
    QToolTip::showText(mapToGlobal(position),
                       "Click a series to hide or show it. With Ctrl, it is shown alone.", this);
  } else {
    describe(marks_at(position), position);
  }
  return true;
}

}  // namespace mulbench::ui
