#include "app/ui/widgets/flow_layout.h"

namespace mulbench::ui {

FlowLayout::FlowLayout(int gap) {
  setContentsMargins({});
  setSpacing(gap);
}

void FlowLayout::addItem(QLayoutItem* item) {
  items_.emplace_back(item);
}

int FlowLayout::count() const {
  return static_cast<int>(items_.size());
}

QLayoutItem* FlowLayout::itemAt(int index) const {
  return index >= 0 && index < count() ? items_[static_cast<size_t>(index)].get() : nullptr;
}

QLayoutItem* FlowLayout::takeAt(int index) {
  if (itemAt(index) == nullptr) {
    return nullptr;
  }
  QLayoutItem* item = items_[static_cast<size_t>(index)].release();
  items_.erase(items_.begin() + index);
  return item;
}

int FlowLayout::heightForWidth(int width) const {
  return items_.empty() ? 0 : places(width).back().bottom() + 1;
}

QSize FlowLayout::minimumSize() const {
  QSize size(0, 0);
  for (const auto& item : items_) {
    size = size.expandedTo(item->sizeHint());
  }
  return size;
}

void FlowLayout::setGeometry(const QRect& area) {
  QLayout::setGeometry(area);
  const std::vector<QRect> rects = places(area.width());
  for (size_t i = 0; i < items_.size(); ++i) {
    items_[i]->setGeometry(rects[i].translated(area.topLeft()));
  }
}

std::vector<QRect> FlowLayout::places(int width) const {
  const int line_height = minimumSize().height();
  std::vector<QRect> rects;
  QPoint next;
  for (const auto& item : items_) {
    const int item_width = item->isEmpty() ? -spacing() : item->sizeHint().width();
    if (next.x() > 0 && next.x() + item_width > width) {
      next = {0, next.y() + line_height + spacing()};
    }
    rects.emplace_back(next, QSize(item_width, line_height));
    next.rx() += item_width + spacing();
  }
  return rects;
}

}  // namespace mulbench::ui
