#include "app/ui/chart/legend_keys.h"

#include <algorithm>

#include <QKeyEvent>
#include <QPainter>

namespace mulbench::ui {

LegendKeys::LegendKeys(Toggle toggle, QWidget* chart) : QWidget(chart), toggle_(std::move(toggle)) {
  setObjectName("legend");
  setAccessibleName("Legend");
  setToolTip("Click a series, or press Space, to hide or show it. With Ctrl, it is shown alone.");
  setFocusPolicy(Qt::TabFocus);
  setCursor(Qt::PointingHandCursor);
  hide();
}

void LegendKeys::set_cells(const std::vector<QRect>& cells) {
  QRect all;
  for (const QRect& cell : cells) {
    all |= cell.adjusted(-3, 0, 1, 0);
  }
  cells_.clear();
  for (const QRect& cell : cells) {
    cells_.push_back(cell.adjusted(-3, 0, 1, 0).translated(-all.topLeft()));
  }
  current_ = current_ < cells_.size() ? current_ : 0;
  setGeometry(all);
  setVisible(!cells_.empty());
}

void LegendKeys::paintEvent(QPaintEvent* /*event*/) {
  if (hasFocus() && !cells_.empty()) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().color(QPalette::Link));
    painter.drawRoundedRect(QRectF(cells_[current_]).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
  }
}

void LegendKeys::mousePressEvent(QMouseEvent* event) {
  const auto hit =
      std::ranges::find_if(cells_, [&](const QRect& cell) { return cell.contains(event->pos()); });
  if (hit != cells_.end() && event->button() == Qt::LeftButton) {
    current_ = hit - cells_.begin();
    toggle_(current_, event->modifiers().testFlag(Qt::ControlModifier));
  }
}

void LegendKeys::keyPressEvent(QKeyEvent* event) {
  const int key = cells_.empty() || event->modifiers().testFlag(Qt::AltModifier) ? 0 : event->key();
  if (key == Qt::Key_Down || key == Qt::Key_Right) {
    current_ = (current_ + 1) % cells_.size();
  } else if (key == Qt::Key_Up || key == Qt::Key_Left) {
    current_ = (current_ + cells_.size() - 1) % cells_.size();
  } else if (key == Qt::Key_Space || key == Qt::Key_Return || key == Qt::Key_Enter) {
    toggle_(current_, event->modifiers().testFlag(Qt::ControlModifier));
  } else {
    event->ignore();
  }
  update();
}

}  // namespace mulbench::ui
