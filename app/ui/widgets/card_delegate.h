#pragma once

#include <QStyledItemDelegate>

namespace mulbench::ui {

// Draws a list item as a title with smaller lines under it.
class CardDelegate : public QStyledItemDelegate {
 public:
  static constexpr int kDetailsRole = Qt::UserRole;    // a QStringList
  static constexpr int kAlarmRole = Qt::UserRole + 1;  // true if the last detail is bad news

  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

}  // namespace mulbench::ui
