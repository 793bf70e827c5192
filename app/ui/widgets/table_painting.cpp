#include "app/ui/widgets/table_painting.h"

#include <algorithm>

#include <QPainter>
#include <QTableView>

namespace mulbench::ui {
namespace {

constexpr int kSidePadding = 8;
constexpr int kTopPadding = 5;
// With less room than this for the reason, its own column is in sight anyway.
constexpr int kLeastReasonWidth = 300;

QFont smaller(QFont font) {
  font.setPointSizeF(QFontInfo(font).pointSizeF() * 0.88);
  return font;
}

void draw_elided(QPainter& painter, const QRect& cell, int alignment, const QString& text) {
  const QRect room = cell.adjusted(kSidePadding, 0, -kSidePadding, 0);
  painter.drawText(room, alignment, painter.fontMetrics().elidedText(text, Qt::ElideRight, room.width()));
}

int padded_width(const QFont& font, const QString& text) {
  return text.isEmpty() ? 0 : QFontMetrics(font).horizontalAdvance(text) + 2 * kSidePadding + 2;
}

}  // namespace

CellDelegate::CellDelegate(QTableView* table) : QStyledItemDelegate(table), table_(*table) {}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
  QStyleOptionViewItem cell = option;
  initStyleOption(&cell, index);
  const bool selected = cell.state.testFlag(QStyle::State_Selected);
  painter->save();
  painter->setClipRect(cell.rect, Qt::IntersectClip);
  painter->fillRect(cell.rect, selected ? cell.palette.highlight() : cell.backgroundBrush);
  painter->setPen(cell.palette.color(QPalette::Text));
  draw_elided(*painter, cell.rect, static_cast<int>(cell.displayAlignment), cell.text);
  paint_reason(*painter, cell.rect, index);

  painter->setPen(cell.palette.color(QPalette::PlaceholderText));
  painter->setFont(smaller(cell.font));
  draw_elided(*painter, cell.rect.adjusted(kSidePadding, 0, 0, 0), Qt::AlignVCenter,
              index.data(kOriginRole).toString());
  if (cell.state.testFlag(QStyle::State_HasFocus)) {
    painter->setPen(cell.palette.color(QPalette::Link));
    painter->drawRect(cell.rect.adjusted(0, 0, -1, -1));
  }
  painter->restore();
}

// Each cell paints its own slice. A span would do it in one, but does not follow its row through a sort.
void CellDelegate::paint_reason(QPainter& painter, const QRect& cell, const QModelIndex& index) const {
  const auto reason_in = [&](int column) { return index.siblingAtColumn(column).data(kReasonRole); };
  if (!reason_in(index.column()).isValid()) {
    return;
  }
  QRect span = cell;
  for (int column = index.column() - 1; reason_in(column).isValid(); --column) {
    span.setLeft(span.left() - table_.columnWidth(column));
  }
  for (int column = index.column() + 1; reason_in(column).isValid(); ++column) {
    span.setRight(span.right() + table_.columnWidth(column));
  }
  if (span.width() >= kLeastReasonWidth) {
    draw_elided(painter, span, Qt::AlignVCenter, reason_in(index.column()).toString());
  }
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
  return {padded_width(option.font, index.data().toString()) +
              padded_width(smaller(option.font), index.data(kOriginRole).toString()),
          option.fontMetrics.height()};
}

QString TwoLineHeader::line(int section, int number) const {
  return model()->headerData(section, Qt::Horizontal).toString().section('\n', number, number);
}

void TwoLineHeader::paintSection(QPainter* painter, const QRect& area, int section) const {
  const int side =
      model()->headerData(section, Qt::Horizontal, Qt::TextAlignmentRole).toInt() & Qt::AlignRight;
  const QRect room = area.adjusted(0, kTopPadding, 0, -kTopPadding);
  const bool sorted = section == sortIndicatorSection();
  const QString arrow = sortIndicatorOrder() == Qt::AscendingOrder ? " ↑" : " ↓";
  painter->fillRect(area, palette().base());
  painter->setPen(palette().color(QPalette::Disabled, QPalette::Text));
  painter->drawLine(area.bottomLeft(), area.bottomRight());
  painter->setPen(palette().color(sorted ? QPalette::Link : QPalette::Text));
  painter->setFont(font());
  draw_elided(*painter, room, side | Qt::AlignTop, line(section, 0) + (sorted ? arrow : ""));
  painter->setPen(palette().color(QPalette::PlaceholderText));
  painter->setFont(smaller(font()));
  draw_elided(*painter, room, side | Qt::AlignBottom, line(section, 1));
}

QSize TwoLineHeader::sectionSizeFromContents(int section) const {
  return {std::max(padded_width(font(), line(section, 0) + " ↑"),
                   padded_width(smaller(font()), line(section, 1))),
          2 * (fontMetrics().height() + kTopPadding)};
}

}  // namespace mulbench::ui
