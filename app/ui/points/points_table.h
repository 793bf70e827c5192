// The sortable table under the chart.
#pragma once

#include <QTableView>

#include "app/ui/points/points_model.h"

namespace mulbench::ui {

class PointsTable : public QTableView {
  Q_OBJECT

 public:
  explicit PointsTable(QWidget* parent = nullptr);

  void set_runs(std::shared_ptr<const RunIndex> runs);
  void set_theme(const Theme& theme);
  void refresh();
  // Scrolls to the point's row and makes it the current one.
  void select(PointPlace place);

 signals:
  void point_selected(mulbench::PointPlace place);
  void point_activated(mulbench::PointPlace place);

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void fit_columns(bool may_shrink);

  PointsModel* points_;
};

}  // namespace mulbench::ui
