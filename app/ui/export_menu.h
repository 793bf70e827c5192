// Asks where to save the chart or the run, and saves it.
#pragma once

#include <QMenu>

#include "engine/chart/chart_data.h"

namespace mulbench::ui {

class ExportMenu : public QMenu {
  Q_OBJECT

 public:
  explicit ExportMenu(QWidget* window);

  // What an export will hold. The runs are of one study; with none there is nothing to export.
  void set_subject(std::vector<std::shared_ptr<const Run>> runs, const ChartSpec& spec);
  void set_subject(std::shared_ptr<const Run> run, const ChartSpec& spec);

 signals:
  void saved(const QString& file);
  void failed(const QString& message);

 private:
  void add_format(const QString& extension, const QString& text, const QKeySequence& shortcut = {});
  void ask_for_file(const QString& extension);
  void save(const QString& file);

  std::vector<std::shared_ptr<const Run>> runs_;
  ChartSpec spec_;
  QAction* dark_;
};

}  // namespace mulbench::ui
