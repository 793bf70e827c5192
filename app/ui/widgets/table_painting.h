// How the table of points draws its cells and headings.
#pragma once

#include <QHeaderView>
#include <QStyledItemDelegate>

class QTableView;

namespace mulbench::ui {

inline constexpr int kOriginRole = Qt::UserRole + 1;  // set where the column's heading cannot state it
inline constexpr int kReasonRole = Qt::UserRole + 2;  // set in the empty metric cells of a point not ok

// Writes a cell's origin faintly at its left, and a point's reason across the cells that it left empty.
class CellDelegate : public QStyledItemDelegate {
 public:
  explicit CellDelegate(QTableView* table);

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

 private:
  void paint_reason(QPainter& painter, const QRect& cell, const QModelIndex& index) const;

  const QTableView& table_;
};

// A heading with its second line, the unit and origin, in smaller type.
class TwoLineHeader : public QHeaderView {
 public:
  explicit TwoLineHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent) {}

 protected:
  void paintSection(QPainter* painter, const QRect& area, int section) const override;
  [[nodiscard]] QSize sectionSizeFromContents(int section) const override;

 private:
  [[nodiscard]] QString line(int section, int number) const;
};

}  // namespace mulbench::ui
