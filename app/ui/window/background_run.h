// Executes one run at a time off the window's thread.
#pragma once

#include <memory>
#include <thread>

#include <QObject>

#include "app/lab/lab.h"

namespace mulbench::ui {

class BackgroundRun : public QObject {
  Q_OBJECT

 public:
  explicit BackgroundRun(Lab lab);

  // Runs the pending points of a stored run. The thread works on a copy; `run` is filled in on this one.
  void start(std::shared_ptr<Run> run, Seconds time_limit);
  void cancel();
  // Cancels and blocks until the workers are gone.
  void stop();

  // Null when idle.
  [[nodiscard]] const std::shared_ptr<Run>& run() const { return run_; }

 signals:
  void point_finished(size_t position);
  // What a slow point is doing.
  void progressed(const QString& text);
  // `error` is empty if the run completed or was cancelled.
  void finished(const std::shared_ptr<mulbench::Run>& run, const QString& error);

 private:
  void work(Run copy, Seconds time_limit, const std::stop_token& stop);

  Lab lab_;
  std::shared_ptr<Run> run_;
  std::jthread thread_;  // last, so that it is cancelled and joined before the rest goes
};

}  // namespace mulbench::ui
