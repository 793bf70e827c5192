// The studies, and the sweep editor for the one that is picked.
#pragma once

#include <QScrollArea>

#include "engine/client/catalog.h"
#include "engine/run/run.h"

class QLabel;
class QListWidget;
class QToolButton;

namespace mulbench::ui {

class SweepEditor;

class StudyPanel : public QScrollArea {
  Q_OBJECT

 public:
  // The catalog must outlive the panel.
  explicit StudyPanel(const Catalog& catalog, QWidget* parent = nullptr);

  // Puts the run's sweep in the editor. False if its study is not installed.
  bool load_sweep_of(const Run& run);
  bool load_sweep(const Sweep& sweep);
  void reset_to_defaults();

  // Picks the study that takes such a file, adds it as a checked strategy, and sets the axes to what the code
  // is made for. False if no study takes it. Throws with the cause; code that does not build stays in the
  // sweep, for the user to correct it or to name its function.
  bool add_code(const QString& file);
  // Those that try the user's code. By default the worker beside the program does.
  void set_workers(WorkerFactory workers) { workers_ = std::move(workers); }

  // Empty unless a working study is picked and its form has no error. The user's code is read afresh.
  [[nodiscard]] std::optional<Sweep> sweep() const;
  // The number of points, or why there is no sweep.
  [[nodiscard]] QString verdict() const;

 signals:
  void changed();
  // By the user, in the list.
  void study_picked(const std::string& id);
  // The editor holds the chart's sweep by then.
  void chart_asked(const mulbench::ChartPreset& chart);

 private:
  void fill_list();
  void show_picked();
  // Of the picked study. Null if it has none.
  [[nodiscard]] const ChartPreset* featured_chart() const;
  void set_options(size_t index, const CodeOptions& options);
  // Shows an error under the code.
  void try_code(size_t index);
  void fit_to_code(size_t index);
  [[nodiscard]] const StudyDescription* picked() const;

  const Catalog& catalog_;
  WorkerFactory workers_;
  std::map<std::string, Sweep> drafts_;  // by study, so that a look at another one loses nothing
  QListWidget* list_;
  QLabel* summary_;
  QToolButton* featured_;
  SweepEditor* editor_;
};

}  // namespace mulbench::ui
