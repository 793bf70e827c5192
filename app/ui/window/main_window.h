// Holds the pages, and ties them to the menus and to the run in the background.
#pragma once

#include <deque>

#include <QMainWindow>
#include <QTimer>

#include "app/ui/explore/run_bar.h"
#include "app/ui/window/background_run.h"

class QStackedWidget;

namespace mulbench::ui {

class ComparePage;
class ErrorBanner;
class ExplorePage;
class ExportMenu;
class ImportFlow;
class LessonWindow;
class ScorecardPage;
class SweepFiles;
class ThemeMenu;
struct Theme;

class MainWindow : public QMainWindow {
 public:
  // Opens on the page that was last used, with the last run ready. If there is no run, it starts the first
  // study's default sweep.
  explicit MainWindow(const Lab& lab);

 protected:
  void closeEvent(QCloseEvent* event) override;
  void changeEvent(QEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  // In main_window_parts.cpp.
  void lay_out();
  void build_menus();
  void connect_pages();
  void connect_files();
  void show_imported(int64_t run_id);
  void open_lesson(const std::string& study, const Point& point);
  void set_theme(const Theme& theme);
  [[nodiscard]] QList<QAction*> remembered_switches() const;

  void connect_running();
  void show_first_run();
  void show_page(QWidget* page);
  void open_files(const QStringList& files);
  void run_sweep(const std::optional<ChartPreset>& chart = std::nullopt);
  void run_claims(bool of_all_papers);
  // With a time limit, the failed points run again too.
  void resume_shown_run(std::optional<Seconds> retry_limit = std::nullopt);
  void ask_to_retry();
  void ask_to_salvage();
  void start_next(bool follows_another = false, Seconds time_limit = kDefaultTimeLimit);
  void show_progress();
  void finish(const std::shared_ptr<Run>& run, const QString& error);
  void update_actions();
  void say(const QString& message);
  // Runs `task`, and shows what it throws after `what_failed`.
  void attempt(const QString& what_failed, const std::function<void()>& task);

  Lab lab_;
  ThemeMenu* theme_menu_;
  ExportMenu* export_menu_;
  RunBar::Actions actions_;
  QAction* retry_;
  QAction* run_all_;
  QAction* run_paper_;
  QAction* lesson_;
  QAction* save_sweep_ = nullptr;
  QAction* sketch_ = nullptr;
  QList<QAction*> page_actions_;  // in the order of the pages
  ErrorBanner* errors_;
  QStackedWidget* pages_;
  ScorecardPage* scorecard_;
  ExplorePage* explore_;
  ComparePage* compare_;
  SweepFiles* sweep_files_;
  ImportFlow* importing_;
  LessonWindow* player_ = nullptr;  // made when it is first wanted
  std::deque<Run> waiting_;         // each is stored when its turn comes
  QTimer refresh_timer_;
  BackgroundRun background_;
};

}  // namespace mulbench::ui
