#include "app/ui/widgets/row_table.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace mulbench::ui {
namespace {

constexpr int kPadding = 7;

class PillDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    QStyledItemDelegate::paint(painter, option, index);
    QColor colour = index.data(RowTable::kPillRole).value<QColor>();
    if (!colour.isValid()) {
      return;
    }
    const QString text = index.data().toString();
    QRectF pill = QRectF(option.rect).adjusted(kPadding, 3, 0, -3);
    pill.setWidth(option.fontMetrics.horizontalAdvance(text) + 2 * kPadding + 12);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setClipRect(option.rect);
    painter->setPen(Qt::NoPen);
    painter->setBrush(colour);
    painter->drawEllipse(QPointF(pill.left() + kPadding + 3, pill.center().y()), 3.5, 3.5);
    colour.setAlpha(45);
    painter->setBrush(colour);
    painter->drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
    painter->setPen(option.palette.color(QPalette::Text));
    painter->drawText(pill.adjusted(kPadding + 11, 0, 0, 0), Qt::AlignVCenter, text);
    painter->restore();
  }

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    if (index.data(RowTable::kPillRole).isValid()) {
      return {option.fontMetrics.horizontalAdvance(index.data().toString()) + 4 * kPadding + 12, 0};
    }
    return QStyledItemDelegate::sizeHint(option, index).grownBy({kPadding, 0, kPadding, 0});
  }

 protected:
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    if (index.data(RowTable::kPillRole).isValid()) {
      option->text.clear();
    }
  }
};

}  // namespace

RowTable::RowTable(const QString& name, QAbstractItemModel* model) {
  setObjectName(name.toLower());
  setAccessibleName(name);
  setProperty("role", "rows");
  QTableView::setModel(model);
  setItemDelegate(new PillDelegate(this));
  setSelectionBehavior(SelectRows);
  setSelectionMode(SingleSelection);
  setEditTriggers(NoEditTriggers);
  setAlternatingRowColors(true);
  setShowGrid(false);
  setWordWrap(false);
  setTabKeyNavigation(false);
  setHorizontalScrollMode(ScrollPerPixel);
  verticalHeader()->hide();
  verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 12);
  horizontalHeader()->setHighlightSections(false);
  horizontalHeader()->setStretchLastSection(true);
  horizontalHeader()->setResizeContentsPrecision(200);
}

void RowTable::fit_columns() {
  const int widest = 52 * fontMetrics().horizontalAdvance('0');
  for (int column = 0; column + 1 < model()->columnCount(); ++column) {
    const int wanted = std::max(sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column));
    setColumnWidth(column, std::min(wanted, widest));
  }
}

}  // namespace mulbench::ui
