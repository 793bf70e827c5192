#include "app/ui/widgets/latest_job.h"

#include "app/ui/widgets/text.h"

namespace mulbench::ui {

LatestJob::LatestJob(QObject* parent) : QObject(parent) {
  pool_.setMaxThreadCount(2);  // one may be finishing work that nobody wants now
}

LatestJob::~LatestJob() {
  cancel();
  pool_.waitForDone();
}

void LatestJob::cancel() {
  pool_.clear();
  stop_.request_stop();
  stop_ = {};
  busy_ = false;
}

void LatestJob::start(Work work) {
  cancel();
  busy_ = true;
  pool_.start([this, work = std::move(work), stop = stop_.get_token()] {
    std::function<void()> finish;
    try {
      finish = work(stop);
    } catch (const std::exception& error) {
      finish = [this, cause = qt(error.what())] { emit failed(cause); };
    }
    const auto deliver = [this, finish, stop] {
      if (!stop.stop_requested()) {
        busy_ = false;
        finish();
      }
    };
    QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
  });
}

}  // namespace mulbench::ui
