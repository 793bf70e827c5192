// How the main window is put together: its pages, its menus, and the signals between them.
#include <QActionGroup>
#include <QBoxLayout>
#include <QCoreApplication>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QStackedWidget>
#include <QStatusBar>

#include "app/ui/compare/compare_page.h"
#include "app/ui/explore/explore_page.h"
#include "app/ui/explore/run_view.h"
#include "app/ui/files/export_menu.h"
#include "app/ui/files/import_flow.h"
#include "app/ui/files/sweep_files.h"
#include "app/ui/inspector/inspector.h"
#include "app/ui/lesson/lesson_window.h"
#include "app/ui/runs/run_list.h"
#include "app/ui/scorecard/scorecard_page.h"
#include "app/ui/sweep/study_panel.h"
#include "app/ui/widgets/action.h"
#include "app/ui/widgets/error_banner.h"
#include "app/ui/widgets/manual_window.h"
#include "app/ui/widgets/text.h"
#include "app/ui/widgets/theme_menu.h"
#include "app/ui/window/main_window.h"
#include "app/workers/launcher.h"
#include "engine/support/lists.h"

namespace mulbench::ui {

void MainWindow::lay_out() {
  auto* switcher = new QWidget;
  auto* tabs = new QHBoxLayout(switcher);
  tabs->setContentsMargins(0, 2, 4, 0);
  tabs->setSpacing(2);
  auto* group = new QActionGroup(this);
  const auto add_page = [&](QWidget* page, const char* name, const char* text, Qt::Key key,
                            const char* hint) {
    QAction* action = group->addAction(make_action(this, name, text, key, hint));
    action->setCheckable(true);
    action->setChecked(pages_->addWidget(page) == 0);
    QToolButton* tab = button_for(action, "page");
    tab->setFocusPolicy(Qt::NoFocus);  // it has a key and a menu entry, and would be the first to get focus
    tabs->addWidget(tab);
    connect(action, &QAction::toggled, this, [this, page](bool checked) {
      if (checked) {
        pages_->setCurrentWidget(page);
      }
    });
  };
  add_page(scorecard_, "scorecard_page", "S&corecard", Qt::Key_F5, "The papers’ claims beside our figures");
  add_page(explore_, "explore_page", "&Explore", Qt::Key_F6, "Run sweeps and chart them");
  add_page(compare_, "compare_page", "Co&mpare", Qt::Key_F7, "Set one run against another");
  page_actions_ = group->actions();
  menuBar()->setNativeMenuBar(false);  // a native one would drop the switcher
  menuBar()->setCornerWidget(switcher);

  setCentralWidget(new QWidget);
  auto* column = new QVBoxLayout(centralWidget());
  column->setContentsMargins(10, 4, 10, 0);
  column->addWidget(errors_);
  column->addWidget(pages_, 1);
  statusBar()->setSizeGripEnabled(false);
  statusBar()->setMinimumHeight(fontMetrics().height() + 10);

  const Launcher* launcher = launcher_of(lab_.workers);
  const QString place = launcher == nullptr ? "on this machine" : "through " + qt(launcher->command);
  QLabel* where = make_label("Points run " + fontMetrics().elidedText(place, Qt::ElideRight, 360), "muted");
  where->setObjectName("where");
  where->setWordWrap(false);
  where->setContentsMargins(0, 0, 8, 0);
  where->setToolTip(tooltip("Points run " + place + ". The Run menu changes that."));
  statusBar()->addPermanentWidget(where);
}

void MainWindow::build_menus() {
  const auto add = [this](QMenu* menu, const QString& name, const QString& text, const QKeySequence& keys,
                          auto task) {
    QAction* action = make_action(this, name, text, keys);
    menu->addAction(action);
    connect(action, &QAction::triggered, this, task);
    return action;
  };
  QMenu* file = menuBar()->addMenu("&File");
  add(file, "open_sweep", "&Open Sweep…", QKeySequence::Open, [this] { sweep_files_->ask_to_open_sweep(); });
  save_sweep_ = add(file, "save_sweep", "&Save Sweep…", QKeySequence::Save,
                    [this] { sweep_files_->ask_to_save_sweep(); });
  file->addSeparator();
  add(file, "add_code", "Add Your Own &Code…", Qt::CTRL | Qt::SHIFT | Qt::Key_O,
      [this] { sweep_files_->ask_to_add_code(); });
  add(file, "import", "&Import Results…", Qt::CTRL | Qt::SHIFT | Qt::Key_I,
      [this] { importing_->ask_for_files(); });
  file->addSeparator();
  file->addMenu(export_menu_);
  sketch_ = add(file, "sketch", "&Arduino Sketch of This Point…", {}, [this] {
    sweep_files_->ask_to_save_sketch(explore_->inspector->run()->sweep, explore_->inspector->result()->point);
  });
  explore_->view->addAction(sketch_);
  add(file, "salvage", "Save &Readable Runs…", {}, [this] {
    ask_to_salvage();
  })->setVisible(!lab_.store.damage().empty());
  file->addSeparator();
  add(file, "quit", "&Quit", Qt::CTRL | Qt::Key_Q, [this] { close(); });

  QMenu* run = menuBar()->addMenu("&Run");
  run->addActions({actions_.run, actions_.cancel, actions_.resume, retry_});
  add(run, "reset", "Reset Sweep to &Defaults", Qt::CTRL | Qt::Key_0,
      [this] { explore_->studies->reset_to_defaults(); });
  run->addSeparator();
  run->addActions({run_all_, run_paper_});
  run->addSeparator();
  QAction* launcher = make_action(this, "launcher", "&Where Points Run…");  // LauncherSwitch answers it
  run->addAction(launcher);
  connect(run_all_, &QAction::enabledChanged, launcher, &QAction::setEnabled);
  run->addSeparator();
  run->addActions(explore_->run_list->actions());

  QMenu* chart = menuBar()->addMenu("&Chart");
  chart->addActions(explore_->view->chart_toggles());
  chart->addSeparator();
  chart->addActions({explore_->inspect, explore_->explain});

  QMenu* lessons = menuBar()->addMenu("&Lessons");
  for (const StudyDescription& study : lab_.catalog.studies) {
    add(lessons, "lesson_" + qt(study.id), button_text(qt(study.title)), {},
        [this, &study] { open_lesson(study.id, {}); });
  }

  QAction* first_theme = theme_menu_->actions().first();
  theme_menu_->insertActions(first_theme, page_actions_);
  theme_menu_->insertSeparator(first_theme);
  menuBar()->addMenu(theme_menu_);
  QMenu* help = menuBar()->addMenu("&Help");
  add(help, "manual", "&Manual", Qt::Key_F1,
      [this] { (new ManualWindow(ManualWindow::installed_folder(), this))->show(); });
  add(help, "about", "&About mulbench", {}, [this] {
    QMessageBox::about(this, "About mulbench",
                       tooltip("mulbench " + QCoreApplication::applicationVersion() +
                               "\nMeasures public-key arithmetic and draws it beside the published numbers."
                               "\nFree software under the GNU GPL, version 3 or later.\n\nRuns are kept in " +
                               qt(lab_.store.file().string())));
  });
}

void MainWindow::connect_pages() {
  connect(theme_menu_, &ThemeMenu::changed, this, &MainWindow::set_theme);
  connect(explore_, &ExplorePage::changed, this, &MainWindow::update_actions);
  connect(explore_, &ExplorePage::notice, this, &MainWindow::say);
  connect(explore_, &ExplorePage::failed, errors_, &ErrorBanner::report);
  connect(explore_->run_list, &RunList::edited, scorecard_, &ScorecardPage::refresh);
  // What acts on the list of runs is done in sight of it.
  for (QAction* action : explore_->run_list->actions()) {
    connect(action, &QAction::triggered, this, [this] { show_page(explore_); });
  }

  connect(explore_->explain, &QAction::triggered, this, [this] {
    open_lesson(explore_->inspector->run()->study.id, explore_->inspector->result()->point);
  });
  connect(lesson_, &QAction::triggered, this, [this] {
    if (const ScoredPaper* paper = scorecard_->picked()) {
      open_lesson(paper->study->id, {});
    }
  });

  connect(scorecard_, &ScorecardPage::notice, this, &MainWindow::say);
  connect(scorecard_, &ScorecardPage::failed, errors_, &ErrorBanner::report);
  connect(scorecard_, &ScorecardPage::chart_wanted, this,
          [this](int64_t run_id, const Claim& claim, const QString& verdict) {
            show_page(explore_);
            explore_->open_runs({run_id}, [claim](const Run& run) { return chart_of_claim(claim, run); });
            say(verdict);
          });

  connect(compare_, &ComparePage::notice, this, &MainWindow::say);
  connect(compare_, &ComparePage::overlay_wanted, this, [this](const std::vector<int64_t>& run_ids) {
    show_page(explore_);
    explore_->open_runs(run_ids);
  });
  connect(pages_, &QStackedWidget::currentChanged, this, [this] {
    if (pages_->currentWidget() == compare_) {
      // The main run comes last, as the one that is judged.
      std::vector<int64_t> pair = explore_->run_list->shown();
      if (pair.size() > 1) {
        pair = {pair[1], pair[0]};
      }
      attempt("The runs could not be read", [&] { compare_->compare(pair); });
    }
  });
}

void MainWindow::connect_files() {
  const auto succeeded = [this](const QString& message) {
    errors_->hide();
    say(message);
  };
  connect(export_menu_, &ExportMenu::failed, errors_, &ErrorBanner::report);
  connect(export_menu_, &ExportMenu::saved, this,
          [succeeded](const QString& file) { succeeded("Saved " + file); });
  connect(export_menu_, &ExportMenu::copied, this, succeeded);
  connect(importing_, &ImportFlow::imported, this, &MainWindow::show_imported);
  connect(importing_, &ImportFlow::finished, this, succeeded);
  connect(importing_, &ImportFlow::failed, errors_, &ErrorBanner::report);
  connect(sweep_files_, &SweepFiles::saved, this, succeeded);
  connect(sweep_files_, &SweepFiles::opened, this, [this, succeeded](const QString& message) {
    show_page(explore_);
    succeeded(message);
  });
  connect(sweep_files_, &SweepFiles::failed, this, [this](const QString& message) {
    show_page(explore_);
    errors_->report(message);
  });
}

// It joins the chart on show, if that is of its study.
void MainWindow::show_imported(int64_t run_id) {
  attempt("The runs could not be read", [&] {
    RunList& list = *explore_->run_list;
    list.reload();
    const RunSummary* imported = list.find(run_id);
    const Run* shown = explore_->view->run();
    std::vector<int64_t> run_ids;
    if (imported != nullptr && shown != nullptr && shown->study.id == imported->study) {
      run_ids = list.shown();
    }
    add_once(run_ids, run_id);
    show_page(explore_);
    explore_->open_runs(run_ids);
    scorecard_->refresh();
  });
}

void MainWindow::open_lesson(const std::string& study, const Point& point) {
  if (player_ == nullptr) {
    player_ = new LessonWindow(without_launcher(lab_.workers), theme_menu_->theme(), this);
  }
  player_->open(study, point);
}

void MainWindow::set_theme(const Theme& theme) {
  if (player_ != nullptr) {
    player_->set_theme(theme);
  }
  scorecard_->set_theme(theme);
  explore_->view->set_theme(theme);
  compare_->set_theme(theme);
}

QList<QAction*> MainWindow::remembered_switches() const {
  return page_actions_ + QList{explore_->inspect};
}

}  // namespace mulbench::ui
