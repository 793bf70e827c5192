// A table whose rows are read across, with verdicts as coloured pills.
#pragma once

#include <QTableView>

namespace mulbench::ui {

class RowTable : public QTableView {
 public:
  static constexpr int kPillRole = Qt::UserRole;  // a QColor

  RowTable(const QString& name, QAbstractItemModel* model);

  // As wide as their contents, up to a limit. The last one takes the rest.
  void fit_columns();
};

}  // namespace mulbench::ui
