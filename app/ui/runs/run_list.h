// Earlier runs: to find, to show alone or overlaid, to name, and to delete.
#pragma once

#include <QFrame>

#include "app/ui/runs/runs_model.h"

class QLabel;
class QLineEdit;
class QListView;

namespace mulbench::ui {

class RunList : public QFrame {
  Q_OBJECT

 public:
  explicit RunList(Store& store);

  // Reads the store again.
  void reload();
  [[nodiscard]] const std::vector<RunSummary>& runs() const { return all_; }
  // Null if there is no such run.
  [[nodiscard]] const RunSummary* find(int64_t run_id) const;
  // The run that cannot be deleted now. Zero for none.
  void set_running(int64_t run_id);
  void set_tally(int64_t run_id, const Tally& tally);
  // Highlights the runs without emitting picked(). The first is the main one.
  void mark_shown(std::vector<int64_t> run_ids);
  [[nodiscard]] const std::vector<int64_t>& shown() const { return shown_; }

 signals:
  // The main run, then those to lay over it. Empty once the last run is deleted.
  void picked(const std::vector<int64_t>& run_ids);
  void edited();
  void notice(const QString& message);
  void failed(const QString& message);

 private:
  void make_actions();
  void show_matches();
  void pick_selected();
  void step(int rows);
  void label_shown();
  void delete_shown();
  void undo_delete();
  // Runs the change, reloads, and reports what it throws.
  void edit(const std::function<void()>& change);

  Store& store_;
  std::vector<RunSummary> all_;
  std::vector<int64_t> shown_;
  std::vector<std::vector<int64_t>> deletions_;  // the newest last
  int64_t running_ = 0;
  bool marking_ = false;
  RunsModel* matches_;
  QListView* view_;
  QLineEdit* search_;
  QLabel* empty_;
  QAction* label_ = nullptr;
  QAction* delete_ = nullptr;
  QAction* undo_ = nullptr;
};

}  // namespace mulbench::ui
