// The player: one window for every study's lesson.
#pragma once

#include <QWidget>

#include "app/ui/lesson/loader.h"
#include "app/ui/widgets/theme.h"

namespace mulbench {
struct Lab;
}

namespace mulbench::ui {

class ChoiceBar;
class ErrorBanner;
class LessonFiles;
class Transport;

class LessonWindow : public QWidget {
 public:
  // A window of its own, even with a parent. The theme must outlive it.
  LessonWindow(const Lab& lab, const Theme& theme, QWidget* parent = nullptr);
  LessonWindow(WorkerFactory workers, const Theme& theme, QWidget* parent = nullptr);

  // Both show the window at once, and the lesson when the worker has traced it. A study that has no lesson
  // gets a message there. The first goes to what comes nearest to a point of a chart.
  void open(const std::string& study, const Point& point = {});
  void open_selection(const std::string& study, const lesson::Selection& selection);
  void set_theme(const Theme& theme);

  [[nodiscard]] bool loading() const { return loader_.busy(); }
  // Null until a lesson has loaded.
  [[nodiscard]] const lesson::Show* shown() const { return show_.get(); }
  [[nodiscard]] int frame() const;

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void changeEvent(QEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

 private:
  class Stage;

  void start(const std::string& study, LessonLoader::Chooser choose);
  void reload();
  void take(const LoadedLesson& loaded);
  void turn_chapter(int direction);
  void show_glossary();
  void show_manual();

  const Theme* theme_;
  std::string study_;
  std::shared_ptr<const lesson::Show> show_;
  bool opening_ = false;       // the controls wait for the outline
  bool from_the_end_ = false;  // the next show starts at its last frame
  ChoiceBar* choices_ = nullptr;
  ErrorBanner* banner_;
  Stage* stage_;
  Transport* transport_;
  LessonFiles* files_;
  LessonLoader loader_;
};

// The player as the program's only window. Returns the exit status once it is closed.
int run_lesson_window(const WorkerFactory& workers, const std::string& study,
                      const lesson::Selection& selection, bool dark);

}  // namespace mulbench::ui
