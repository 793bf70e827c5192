// What the mouse and the keyboard do in a ChartView.
#include <algorithm>

#include <QMouseEvent>
#include <QToolTip>

#include "app/ui/chart/chart_view.h"
#include "app/ui/chart/point_text.h"

namespace mulbench::ui {
namespace {

// Where markers overlap, as ours and a paper's do when they agree, the nearest few are all described.
constexpr size_t kMostDescribed = 3;
constexpr double kLeastDrag = 8;
constexpr double kPanShare = 0.2;

QPoint direction_of(int key) {
  return {(key == Qt::Key_Right ? 1 : 0) - (key == Qt::Key_Left ? 1 : 0),
          (key == Qt::Key_Down ? 1 : 0) - (key == Qt::Key_Up ? 1 : 0)};
}

// `along` steps through the mark's series, and `between` to the nearest point of the next one that has any.
Mark neighbour(const ChartData& data, const Marks& marks, const Mark& from, int along, int between) {
  const std::vector<Mark>& own = marks.by_series[from.series];
  if (along != 0) {
    const auto here = std::ranges::lower_bound(own, from.point, {}, &Mark::point) - own.begin();
    return own[std::clamp<ptrdiff_t>(here + along, 0, std::ssize(own) - 1)];
  }
  const auto x_of = [&](const Mark& mark) {
    return static_cast<ptrdiff_t>(data.series[mark.series].points[mark.point].x_index);
  };
  const ptrdiff_t count = std::ssize(marks.by_series);
  auto series = static_cast<ptrdiff_t>(from.series);
  do {
    series = (series + between + count) % count;
  } while (marks.by_series[series].empty());
  return *std::ranges::min_element(marks.by_series[series], {},
                                   [&](const Mark& mark) { return std::abs(x_of(mark) - x_of(from)); });
}

// Or else the first of all. There must be one.
Mark first_in_view(const Marks& marks, const Frame& frame) {
  const Mark* first = nullptr;
  for (const auto& series : marks.by_series) {
    for (const Mark& mark : series) {
      if (frame.area.contains(frame.pixel_of(mark))) {
        return mark;
      }
      first = first != nullptr ? first : &mark;
    }
  }
  return *first;
}

// How far the view must move for the pixel to be well inside it.
double shift_to(double pixel, double low, double high) {
  return pixel >= low && pixel <= high ? 0 : pixel - (low + high) / 2;
}

}  // namespace

std::vector<Mark> ChartView::marks_at(QPointF position) const {
  std::vector<std::pair<double, Mark>> hits;
  const bool is_near_plot = frame().area.adjusted(-8, -8, 8, 8).contains(position);
  for (size_t series = 0; is_near_plot && series < marks().by_series.size(); ++series) {
    for (const Mark& mark : marks().by_series[series]) {
      if (const QRectF box = box_of(mark); box.contains(position)) {
        hits.emplace_back((box.center() - position).manhattanLength(), mark);
      }
    }
  }
  std::ranges::stable_sort(hits, {}, [](const auto& hit) { return hit.first; });
  std::vector<Mark> nearest(std::min(hits.size(), kMostDescribed));
  for (size_t i = 0; i < nearest.size(); ++i) {
    nearest[i] = hits[i].second;
  }
  return nearest;
}

void ChartView::describe(const std::vector<Mark>& marks, QPoint position) {
  QStringList parts;
  for (const Mark& mark : marks) {
    parts << ui::describe(chart(), mark, runs_);
  }
  if (parts.isEmpty()) {
    QToolTip::hideText();
  } else {
    QToolTip::showText(mapToGlobal(position), "<table width=400><tr><td>" + parts.join("<hr>") + "</table>",
                       this);
  }
}

void ChartView::pick(const Mark& mark) {
  const std::optional<PointPlace> place = place_of(mark);
  selected_marks_.clear();
  select(place);
  std::erase_if(selected_marks_, [&](const Mark& other) { return other.series == mark.series; });
  selected_marks_.insert(selected_marks_.begin(), mark);
  if (place) {
    emit point_selected(*place);
  }
}

void ChartView::activate() {
  if (selected_) {
    emit point_activated(*selected_);
  }
}

void ChartView::step(QPoint direction) {
  if (marks().empty()) {
    return;
  }
  const QPoint way = frame().downwards && kind().sample != Sample::None ? direction.transposed() : direction;
  Mark next = first_in_view(marks(), frame());
  if (!selected_marks_.empty() &&
      chart().series[selected_marks_[0].series].points[selected_marks_[0].point].panel == panel_) {
    const Mark& from = selected_marks_.front();
    next = neighbour(chart(), marks(), from, way.x(), way.y());
    if (next.series == from.series && next.point == from.point) {
      next = neighbour(chart(), marks(), from, 0, way.x());
    }
  }
  pick(next);
  const QRectF& area = frame().area;
  const QPointF pixel = frame().pixel_of(next);
  if (!area.contains(pixel)) {
    show_pixels(area.translated(shift_to(pixel.x(), area.left(), area.right()),
                                shift_to(pixel.y(), area.top(), area.bottom())),
                frame());
  }
  describe({next}, frame().pixel_of(next).toPoint());
}

void ChartView::keyPressEvent(QKeyEvent* event) {
  const int key = event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) ? 0 : event->key();
  const QPoint direction = direction_of(key);
  const QRectF& area = frame().area;
  if (!direction.isNull() && event->modifiers().testFlag(Qt::ShiftModifier)) {
    show_pixels(
        area.translated(direction.x() * area.width() * kPanShare, direction.y() * area.height() * kPanShare),
        frame());
  } else if (!direction.isNull()) {
    step(direction);
  } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
    zoom_by(key == Qt::Key_Minus ? 1 / kZoomStep : kZoomStep);
  } else if ((key == Qt::Key_PageDown || key == Qt::Key_PageUp) && figure_.panels.size() > 1) {
    panel_ = (panel_ + (key == Qt::Key_PageDown ? 1 : figure_.panels.size() - 1)) % figure_.panels.size();
    selected_.reset();
    step({1, 0});
  } else if (key == Qt::Key_0 || key == Qt::Key_Home) {
    set_zoom({});
  } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
    activate();
  } else {
    event->ignore();
  }
}

void ChartView::mousePressEvent(QMouseEvent* event) {
  enter_panel_at(event->position());
  const bool pans = event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier);
  if (event->button() != Qt::RightButton) {
    drag_ = {event->position(), event->position(), pans, frame()};
  }
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
  if (!drag_ || event->buttons() == Qt::NoButton) {
    drag_.reset();
    enter_panel_at(event->position());
    describe(marks_at(event->position()), event->pos());
    return;
  }
  drag_->now = event->position();
  if (drag_->pans) {
    show_pixels(drag_->frame.area.translated(drag_->start - drag_->now), drag_->frame);
  }
  update();
}

// A drag along one axis zooms that axis alone.
void ChartView::mouseReleaseEvent(QMouseEvent* event) {
  const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
  update();
  if (!drag || drag->pans) {
    return;
  }
  const QRectF box = QRectF(drag->start, event->position()).normalized();
  if (box.width() < kLeastDrag && box.height() < kLeastDrag) {
    const std::vector<Mark> hits = marks_at(event->position());
    const auto ours =
        std::ranges::find_if(hits, [this](const Mark& mark) { return place_of(mark).has_value(); });
    if (!hits.empty()) {
      pick(ours != hits.end() ? *ours : hits.front());
    }
  } else if (const QRectF inside = box.adjusted(0, 0, 0.5, 0.5) & frame().area; !inside.isEmpty()) {
    const Zoom wanted = zoom_to(inside, frame(), whole_frame());
    set_zoom({box.width() < kLeastDrag ? figure_.zoom().x : wanted.x,
              box.height() < kLeastDrag ? figure_.zoom().y : wanted.y});
  }
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* event) {
  if (const std::vector<Mark> hits = marks_at(event->position()); hits.empty()) {
    set_zoom({});
  } else if (const auto ours =
                 std::ranges::find_if(hits, [this](const Mark& mark) { return place_of(mark).has_value(); });
             ours != hits.end()) {
    pick(*ours);
    activate();
  }
}

// A chart that is taller than its room needs the wheel for scrolling, unless Ctrl is down.
void ChartView::wheelEvent(QWheelEvent* event) {
  constexpr double kOneNotch = 120;
  enter_panel_at(event->position());
  const bool scrolls = parentWidget() != nullptr && height() > parentWidget()->height();
  if (!frame().area.contains(event->position()) ||
      (scrolls && !event->modifiers().testFlag(Qt::ControlModifier))) {
    event->ignore();
    return;
  }
  zoom_about(event->position(), std::pow(kZoomStep, event->angleDelta().y() / kOneNotch));
}

bool ChartView::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip) {
    const QPoint position = static_cast<QHelpEvent*>(event)->pos();
    describe(marks_at(position), position);
    return true;
  }
  return QWidget::event(event);
}

}  // namespace mulbench::ui
