// The page on which sweeps are set up, and runs are charted and inspected.
#pragma once

#include <QSplitter>

#include "app/lab/lab.h"
#include "app/ui/explore/run_bar.h"
#include "engine/chart/chart_data.h"

namespace mulbench::ui {

class ExportMenu;
class Inspector;
class LatestJob;
class RunList;
class RunView;
class StudyPanel;

class ExplorePage : public QSplitter {
  Q_OBJECT

 public:
  using ChartChooser = std::function<ChartSpec(const Run&)>;

  ExplorePage(const Lab& lab, const RunBar::Actions& actions, ExportMenu* export_menu);

  // Shows the first run with the others over it. Large ones are read in the background.
  void open_runs(const std::vector<int64_t>& run_ids, const ChartChooser& choose_chart = nullptr);
  // The run that is being filled in, which is shown in place of its stored copy. Null when idle.
  void set_live_run(std::shared_ptr<Run> run);
  // Call once more of the live run's points have finished.
  void refresh_live_run();
  // Call when the sweep has been run. Until then, looking at a run does not replace one that was edited.
  void mark_sweep_used();

  QAction* const inspect;
  QAction* const explain;
  StudyPanel* const studies;
  RunBar* const run_bar;
  RunList* const run_list;
  RunView* const view;
  Inspector* const inspector;

 signals:
  // The sweep, the runs on show or the selected point.
  void changed();
  void notice(const QString& message);
  void failed(const QString& message);

 private:
  using Runs = std::vector<std::shared_ptr<Run>>;

  [[nodiscard]] std::shared_ptr<Run> held(int64_t run_id) const;
  void show_runs(Runs runs, const ChartChooser& choose_chart);
  // Returns what to tell the user.
  QString follow_with_sweep(const Run& run);
  void report_unread(const QString& cause);

  Store& store_;
  std::shared_ptr<Run> live_;
  Runs shown_;
  std::optional<Sweep> unedited_;
  bool keeps_sweep_ = false;  // while the run on show follows the study, and not the other way
  LatestJob* loading_;
};

// "Run 3: 38 ok, 2 skipped."
QString state_of(const Run& run);

}  // namespace mulbench::ui
