#include "app/ui/compare/ratio_delegate.h"

#include <cmath>

#include <QPainter>

#include "app/ui/compare/differences_model.h"

namespace mulbench::ui {

void RatioDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const {
  QStyledItemDelegate::paint(painter, option, index);
  const auto& model = dynamic_cast<const DifferencesModel&>(*index.model());
  const Difference& difference = model.at(index);
  const QRectF cell = option.rect;
  const auto place = [&](double ratio) {
    const double offset = ratio > 0 ? std::log(ratio) / std::log(model.reach()) : -1;
    return QPointF(cell.center().x() + offset * (cell.width() / 2 - 10), cell.center().y());
  };
  painter->save();
  painter->setRenderHint(QPainter::Antialiasing);
  if (difference.ratio) {
    painter->setPen(QPen(model.colour_of(difference.change), 9, Qt::SolidLine, Qt::FlatCap));
    painter->drawLine(place(1), place(*difference.ratio));
  }
  if (difference.interval) {
    const QPointF cap(0, 4);
    painter->setPen(QPen(option.palette.text(), 1.2));
    painter->drawLine(place(difference.interval->low), place(difference.interval->high));
    for (const double end : {difference.interval->low, difference.interval->high}) {
      painter->drawLine(place(end) - cap, place(end) + cap);
    }
  }
  painter->setPen(QPen(option.palette.placeholderText(), 1));
  painter->drawLine(QLineF(cell.center().x(), cell.top(), cell.center().x(), cell.bottom()));
  painter->restore();
}

}  // namespace mulbench::ui
