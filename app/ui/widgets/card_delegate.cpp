#include "app/ui/widgets/card_delegate.h"

#include <QPainter>

namespace mulbench::ui {
namespace {

constexpr QMargins kCardPadding(10, 7, 8, 7);

void draw_line(QPainter& painter, QRect& room, const QString& text) {
  const QFontMetrics metrics = painter.fontMetrics();
  painter.drawText(room, Qt::AlignTop | Qt::TextSingleLine,
                   metrics.elidedText(text, Qt::ElideRight, room.width()));
  room.setTop(room.top() + metrics.height() + 1);
}

}  // namespace

void CardDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
  const QPalette& palette = option.palette;
  const bool selected = option.state.testFlag(QStyle::State_Selected);
  painter->save();
  if (selected || option.state.testFlag(QStyle::State_MouseOver)) {
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? QPen(palette.link(), 1)
                                                                  : QPen(Qt::NoPen));
    painter->setBrush(selected ? palette.highlight() : palette.alternateBase());
    painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 1.5, -0.5, -1.5), 5, 5);
  }

  QRect room = option.rect - kCardPadding;
  painter->setFont(option.font);
  painter->setPen(palette.color(QPalette::Text));
  draw_line(*painter, room, index.data().toString());
  const QStringList details = index.data(kDetailsRole).toStringList();
  for (const QString& detail : details) {
    const bool alarm = &detail == &details.last() && index.data(kAlarmRole).toBool();
    painter->setPen(palette.color(alarm ? QPalette::BrightText : QPalette::PlaceholderText));
    draw_line(*painter, room, detail);
  }
  painter->restore();
}

QSize CardDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
  const auto lines = 1 + static_cast<int>(index.data(kDetailsRole).toStringList().size());
  return QSize(0, lines * (option.fontMetrics.height() + 1)).grownBy(kCardPadding);
}

}  // namespace mulbench::ui
