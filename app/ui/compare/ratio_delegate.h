#pragma once

#include <QStyledItemDelegate>

namespace mulbench::ui {

// Draws a row of a DifferencesModel as a bar from 1, on a log scale, with its interval as a whisker.
class RatioDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

}  // namespace mulbench::ui
