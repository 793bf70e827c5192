#include "app/ui/window/background_run.h"

#include <utility>

#include "app/ui/widgets/text.h"
#include "app/workers/launcher.h"
#include "engine/runner/runner.h"

namespace mulbench::ui {

BackgroundRun::BackgroundRun(Lab lab) : lab_(std::move(lab)) {}

void BackgroundRun::start(std::shared_ptr<Run> run, Seconds time_limit) {
  Q_ASSERT(!run_);
  thread_ = std::jthread([this, time_limit, copy = *run](const std::stop_token& stop) mutable {
    work(std::move(copy), time_limit, stop);
  });
  // The user's yes was for this once.
  for (UserCode& code : run->sweep.code) {
    code.trusted = false;
  }
  run_ = std::move(run);
}

void BackgroundRun::cancel() {
  thread_.request_stop();
}

void BackgroundRun::stop() {
  thread_ = {};
}

void BackgroundRun::work(Run copy, Seconds time_limit, const std::stop_token& stop) {
  const auto post = [this](auto task) {
    QMetaObject::invokeMethod(this, std::move(task), Qt::QueuedConnection);
  };
  const auto on_point = [&](size_t position, const PointResult& result) {
    post([this, position, result] {
      run_->points.at(position) = result;
      emit point_finished(position);
    });
  };
  const auto on_progress = [&](size_t, const std::string& text) {
    post([this, text] { emit progressed(qt(text)); });
  };
  QString problem;
  try {
    run_pending_points(copy, lab_.store, lab_.workers,
                       {.jobs = launcher_of(lab_.workers) != nullptr ? 1 : 0,
                        .time_limit = time_limit,
                        .on_point = on_point,
                        .stop = stop,
                        .on_progress = on_progress});
  } catch (const std::exception& error) {
    problem = qt(error.what());
  }
  post([this, problem] { emit finished(std::exchange(run_, nullptr), problem); });
}

}  // namespace mulbench::ui
