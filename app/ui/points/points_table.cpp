#include "app/ui/points/points_table.h"

#include <algorithm>

#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

#include "app/ui/widgets/table_painting.h"

namespace mulbench::ui {
namespace {

constexpr int kWidestColumn = 420;

}  // namespace

PointsTable::PointsTable(QWidget* parent) : QTableView(parent), points_(new PointsModel(this)) {
  QTableView::setModel(points_);
  setObjectName("points");
  setAccessibleName("Points");
  setItemDelegate(new CellDelegate(this));
  setHorizontalHeader(new TwoLineHeader(this));
  setSelectionBehavior(SelectRows);
  setSelectionMode(SingleSelection);
  setAlternatingRowColors(true);
  setShowGrid(false);
  setTabKeyNavigation(false);
  setHorizontalScrollMode(ScrollPerPixel);
  verticalHeader()->hide();
  verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
  horizontalHeader()->setSectionsClickable(true);
  horizontalHeader()->setResizeContentsPrecision(100);
  horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  horizontalHeader()->setSortIndicatorClearable(true);
  setSortingEnabled(true);
  connect(horizontalHeader(), &QHeaderView::sectionClicked, this, &QTableView::scrollToTop);
  // The selection, and not the current row, which merely taking the focus would set.
  connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
    if (!rows.isEmpty()) {
      emit point_selected(points_->place_at(rows.front().top()));
    }
  });
  connect(this, &QTableView::doubleClicked, this,
          [this](const QModelIndex& index) { emit point_activated(points_->place_at(index.row())); });
}

void PointsTable::set_runs(std::shared_ptr<const RunIndex> runs) {
  points_->set_runs(std::move(runs));
  sortByColumn(-1, Qt::AscendingOrder);
  fit_columns(true);
  scrollToTop();
}

void PointsTable::set_theme(const Theme& theme) {
  points_->set_theme(theme);
}

void PointsTable::refresh() {
  points_->refresh();
  fit_columns(false);
}

void PointsTable::select(PointPlace place) {
  const QModelIndex cell = points_->index(points_->row_at(place), std::max(0, columnAt(0)));
  const int sideways = horizontalScrollBar()->value();
  selectionModel()->setCurrentIndex(cell, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
  scrollTo(cell);
  horizontalScrollBar()->setValue(sideways);
}

// Some desktops would take a single click for QAbstractItemView::activated, and some not Enter.
void PointsTable::keyPressEvent(QKeyEvent* event) {
  if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid()) {
    selectRow(currentIndex().row());
    emit point_activated(points_->place_at(currentIndex().row()));
  } else {
    QTableView::keyPressEvent(event);
  }
}

// While a run fills in, columns only grow: they do not jitter, and one that the user widened stays so.
void PointsTable::fit_columns(bool may_shrink) {
  for (int column = 0; column < points_->columnCount(); ++column) {
    setColumnHidden(column, points_->is_blank(column));
    if (!isColumnHidden(column)) {
      const int wanted = std::max(sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column));
      setColumnWidth(column, std::max(std::min(wanted, kWidestColumn), may_shrink ? 0 : columnWidth(column)));
    }
  }
}

}  // namespace mulbench::ui
