// All that is known about one point: its samples, its environment, its code and the command that repeats it.
#pragma once

#include <memory>

#include <QFrame>

#include "engine/client/worker_client.h"
#include "engine/run/run.h"

class QComboBox;
class QLabel;
class QVBoxLayout;

namespace mulbench::ui {

class SampleStrip;

class Inspector : public QFrame {
  Q_OBJECT

 public:
  // `toggle` shows and hides it, and `explain` opens the point's lesson.
  Inspector(WorkerFactory workers, QAction* toggle, QAction* explain);

  // Null to clear it. Without a `metric` it keeps to the one on show.
  void show_point(std::shared_ptr<const Run> run, size_t position = 0, const QString& metric_name = {});
  // Call once more of the run's points have finished.
  void refresh();
  // Making the code again runs the point, which would disturb a timing.
  void set_busy(bool busy);

  // Both are null if no point is selected.
  [[nodiscard]] const Run* run() const { return run_.get(); }
  [[nodiscard]] const PointResult* result() const { return run_ ? &run_->points.at(position_) : nullptr; }

 signals:
  void notice(const QString& message);

 private:
  QWidget* make_details(QAction* explain);
  void show_measurement();
  void show_code();

  WorkerFactory workers_;
  std::shared_ptr<const Run> run_;
  size_t position_ = 0;
  Status shown_status_ = Status::Pending;
  bool busy_ = false;
  QLabel* where_;
  QLabel* problem_;
  QComboBox* metric_;
  QLabel* value_;
  SampleStrip* strip_;
  QLabel* samples_;
  QLabel* command_;
  QLabel* environment_;
  QAction* copy_;
  QAction* code_;
  QWidget* details_;
};

}  // namespace mulbench::ui
