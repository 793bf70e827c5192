// Slow work off the window's thread, where only the newest request matters.
#pragma once

#include <functional>
#include <stop_token>

#include <QThreadPool>

namespace mulbench::ui {

class LatestJob : public QObject {
  Q_OBJECT

 public:
  // The work returns what to do with its result, which happens on the window's thread.
  using Work = std::function<std::function<void()>(const std::stop_token&)>;

  explicit LatestJob(QObject* parent);
  ~LatestJob() override;

  void start(Work work);
  void cancel();
  [[nodiscard]] bool is_busy() const { return busy_; }

 signals:
  void failed(const QString& cause);

 private:
  std::stop_source stop_;
  bool busy_ = false;
  QThreadPool pool_;
};

}  // namespace mulbench::ui
