// The menu by which the player saves a lesson as slides, a web page, a handout or a choice, and opens a
// choice.
#pragma once

#include <thread>

#include <QMenu>

#include "engine/client/lesson_file.h"
#include "engine/client/lesson_show.h"

namespace mulbench::ui {

class LessonFiles : public QMenu {
 public:
  struct Player {
    std::function<void(const lesson::SavedChoice&)> open;
    std::function<void(const QString&)> report;  // an error
  };

  // The shortcuts go to `window`.
  LessonFiles(QWidget& window, WorkerFactory workers, Player player);

  // With a null show, nothing can be saved.
  void set_lesson(const std::string& study, std::shared_ptr<const lesson::Show> show);
  bool dark = false;

 private:
  using Path = std::filesystem::path;
  using Writer = std::function<void()>;

  void ask_where(const QString& title, const std::string& name, const QString& suffix,
                 const std::function<void(const Path&)>& save);
  // `prepare` runs off the window's thread, and returns what is left to do on it.
  void work(std::function<Writer(const std::stop_token&)> prepare);
  void reporting(const Writer& action) const;
  void save_slides();
  void save_web_page();
  void save_handout();
  void open_choice();

  WorkerFactory workers_;
  Player player_;
  std::string study_;
  std::shared_ptr<const lesson::Show> show_;
  QList<QAction*> saves_;
  std::vector<std::jthread> jobs_;  // last, so that they are joined before the rest goes
};

}  // namespace mulbench::ui
