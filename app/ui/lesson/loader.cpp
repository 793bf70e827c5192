#include "app/ui/lesson/loader.h"

#include <utility>

#include "app/lab/whole_lesson.h"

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
      loaded.outline = lesson::with_own_code(outline, loaded.selection.code);
      loaded.show = std::make_shared<lesson::Show>(lesson::load_show(study, outline, loaded.selection));
    } catch (const lesson::BadOperand& bad) {
      loaded.error = bad.reason;
      loaded.refused_operand = bad.operand;
    } catch (const std::exception& error) {
      loaded.error = error.what();
    }
    deliver(loaded, job.stop);
    if (loaded.show && !loaded.show->charts.empty()) {
      measure_charts(job, std::move(loaded));
    }
  }
}

void LessonLoader::deliver(const LoadedLesson& loaded, const std::stop_token& stop) {
  const auto tell = [this, loaded, stop] {
    if (!stop.stop_requested()) {
      busy_ = false;
      listener_(loaded);
    }
  };
  QMetaObject::invokeMethod(this, tell, Qt::QueuedConnection);
}

void LessonLoader::measure_charts(const Job& job, LoadedLesson loaded) {
  lesson::Show show = *loaded.show;
  for (lesson::MeasuredChart& chart : show.charts) {
    const std::string key = job.study + ' ' + chart.wanted.title;
    try {
      chart =
          charts_.contains(key) ? charts_[key] : measure_chart(workers_, job.study, chart.wanted, job.stop);
    } catch (const Cancelled&) {
      return;
    }
    charts_[key] = chart;
  }
  loaded.show = std::make_shared<lesson::Show>(std::move(show));
  deliver(loaded, job.stop);
}

}  // namespace mulbench::ui
