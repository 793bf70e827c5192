// Asks a worker for lessons off the window's thread. A new request drops the one before it.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include <QObject>

#include "engine/client/lesson_show.h"

namespace mulbench::ui {

struct LoadedLesson {
  std::optional<lesson::Outline> outline;  // empty if even that failed
  lesson::Selection selection;
  std::shared_ptr<const lesson::Show> show;  // null after an error
  std::string error;
  std::string refused_operand;  // if that is what the error is about
};

class LessonLoader : public QObject {
 public:
  using Chooser = std::function<lesson::Selection(const lesson::Outline&)>;
  using Listener = std::function<void(const LoadedLesson&)>;

  // The listener is called on the window's thread, and once more when a show's charts have been measured.
  LessonLoader(WorkerFactory workers, Listener listener);
  ~LessonLoader() override;

  void load(std::string study, Chooser choose);
  [[nodiscard]] bool busy() const { return busy_; }

 private:
  struct Job {
    std::string study;
    Chooser choose;
    std::stop_token stop;
  };

  void serve(const std::stop_token& closing);
  void deliver(const LoadedLesson& loaded, const std::stop_token& stop);
  void measure_charts(const Job& job, LoadedLesson loaded);

  WorkerFactory workers_;
  Listener listener_;
  bool busy_ = false;
  std::stop_source latest_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::optional<Job> waiting_;
  std::map<std::string, lesson::MeasuredChart> charts_;  // by study and title
  std::jthread thread_;                                  // last, so that it is joined before the rest goes
};

}  // namespace mulbench::ui
