#include "app/ui/lesson/loader.h"

#include <utility>

namespace mulbench::ui {

LessonLoader::LessonLoader(WorkerFactory workers, Listener listener)
    : workers_(std::move(workers)),
      listener_(std::move(listener)),
      thread_([this](const std::stop_token& closing) { serve(closing); }) {}

LessonLoader::~LessonLoader() {
  latest_.request_stop();
}

void LessonLoader::load(std::string study, Chooser choose) {
  std::exchange(latest_, {}).request_stop();
  busy_ = true;
  const std::scoped_lock lock(mutex_);
  waiting_ = {std::move(study), std::move(choose), latest_.get_token()};
  wake_.notify_one();
}

// One worker serves request after request, so that a study starts only once.
void LessonLoader::serve(const std::stop_token& closing) {
  WorkerClient worker(workers_);
  while (true) {
    std::unique_lock lock(mutex_);
    if (!wake_.wait(lock, closing, [this] { return waiting_.has_value(); })) {
      return;
    }
    const Job job = *std::exchange(waiting_, std::nullopt);
    lock.unlock();

    LoadedLesson loaded;
    try {
      const lesson::Channel study = lesson::channel_to(worker, job.study, job.stop);
      const lesson::Outline outline = lesson::ask_outline(study);
      loaded.selection = job.choose(outline);
      loaded.outline = outline;
      loaded.show = std::make_shared<lesson::Show>(lesson::load_show(study, outline, loaded.selection));
    } catch (const lesson::BadOperand& bad) {
      loaded.error = bad.reason;
      loaded.refused_operand = bad.operand;
    } catch (const std::exception& error) {
      loaded.error = error.what();
    }
    const auto deliver = [this, loaded = std::move(loaded), stop = job.stop] {
      if (!stop.stop_requested()) {
        busy_ = false;
        listener_(loaded);
      }
    };
    QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
  }
}

}  // namespace mulbench::ui
