// Two stored runs, point against point.
#pragma once

#include <QWidget>

#include "app/ui/compare/differences_model.h"
#include "engine/store/store.h"

class QComboBox;
class QLabel;

namespace mulbench::ui {

class LatestJob;
class RowTable;

class ComparePage : public QWidget {
  Q_OBJECT

 public:
  explicit ComparePage(const Store& store);

  // Lists the stored runs afresh, and picks these. With one id, the other is the nearest run of its study.
  void compare(std::vector<int64_t> run_ids);
  void set_theme(const Theme& theme);

 signals:
  void overlay_wanted(const std::vector<int64_t>& run_ids);
  void notice(const QString& message);

 private:
  QLayout* make_controls();
  void load();
  void show_comparison(const std::shared_ptr<const ComparedRuns>& compared);
  void show_problem(const QString& problem);

  const Store& store_;
  QComboBox* first_;
  QComboBox* second_;
  QComboBox* metric_;
  QLabel* summary_;
  QLabel* warnings_;
  DifferencesModel* model_;
  RowTable* table_;
  LatestJob* loading_;
  QList<QAction*> on_result_;
};

}  // namespace mulbench::ui
