#include "app/ui/window/main_window.h"

#include <algorithm>

#include <QDropEvent>
#include <QElapsedTimer>
#include <QFile>
#include <QInputDialog>
#include <QMimeData>
#include <QStackedWidget>
#include <QStatusBar>

#include "app/ui/compare/compare_page.h"
#include "app/ui/explore/explore_page.h"
#include "app/ui/explore/run_view.h"
#include "app/ui/files/export_menu.h"
#include "app/ui/files/import_flow.h"
#include "app/ui/files/sweep_files.h"
#include "app/ui/inspector/inspector.h"
#include "app/ui/runs/run_list.h"
#include "app/ui/scorecard/scorecard_page.h"
#include "app/ui/sweep/study_panel.h"
#include "app/ui/widgets/action.h"
#include "app/ui/widgets/code_trust.h"
#include "app/ui/widgets/error_banner.h"
#include "app/ui/widgets/file_dialog.h"
#include "app/ui/widgets/text.h"
#include "app/ui/widgets/theme_menu.h"
#include "app/ui/window/window_layout.h"
#include "engine/run/provenance.h"
#include "engine/store/salvage.h"

namespace mulbench::ui {
namespace {

constexpr int kLeastRefreshMilliseconds = 100;

QStringList local_files(const QMimeData& dropped) {
  QStringList files;
  for (const QUrl& url : dropped.urls()) {
    if (url.isLocalFile()) {
      files << url.toLocalFile();
    }
  }
  return files;
}

}  // namespace

MainWindow::MainWindow(const Lab& lab)
    : lab_(lab),
      theme_menu_(new ThemeMenu(this)),
      export_menu_(new ExportMenu(this)),
      actions_{.run = make_action(this, "run", "&Run", Qt::CTRL | Qt::Key_R, "Run this sweep"),
               .cancel = make_action(this, "cancel", "&Cancel", Qt::Key_Escape, "Stop, keeping what is done"),
               .resume = make_action(this, "resume", "Re&sume", Qt::CTRL | Qt::SHIFT | Qt::Key_R,
                                     "Finish the run on show")},
      retry_(make_action(this, "retry", "Retry &Failed Points…")),
      run_all_(
          make_action(this, "run_all", "Run &All Claims", Qt::Key_F9, "Measure what every paper claims")),
      run_paper_(
          make_action(this, "run_paper", "Run This &Paper", Qt::SHIFT | Qt::Key_F9, "Measure its claims")),
      lesson_(make_action(this, "paper_lesson", "Lesson")),
      errors_(new ErrorBanner),
      pages_(new QStackedWidget),
      scorecard_(new ScorecardPage(lab, {run_all_, run_paper_, actions_.cancel, lesson_})),
      explore_(new ExplorePage(lab, actions_, export_menu_)),
      compare_(new ComparePage(lab.store)),
      sweep_files_(new SweepFiles(lab, explore_->studies, this)),
      importing_(new ImportFlow(lab, this)),
      background_(lab) {
  setWindowTitle("mulbench");
  setWindowIcon(QIcon(":/icons/mulbench.svg"));
  setAcceptDrops(true);
  lay_out();
  build_menus();
  connect_pages();
  connect_files();
  connect_running();
  set_theme(theme_menu_->theme());
  attempt("The runs could not be read", [this] {
    lab_.store.keep_locks();
    show_first_run();
  });
  if (!lab_.store.damage().empty()) {
    errors_->report(
        "The database is damaged, so nothing is written to it. File > Save Readable Runs copies what can be "
        "read into a new one.");
  }
  restore_layout(*this, remembered_switches());
  scorecard_->refresh();
  update_actions();
}

void MainWindow::connect_running() {
  connect(actions_.run, &QAction::triggered, this, [this] { run_sweep(); });
  connect(explore_->studies, &StudyPanel::chart_asked, this, [this](const ChartPreset& chart) {
    actions_.run->isEnabled() ? run_sweep(chart)
                              : say("Its sweep is ready. Run it once this one has finished.");
  });
  connect(actions_.resume, &QAction::triggered, this, [this] { resume_shown_run(); });
  connect(retry_, &QAction::triggered, this, &MainWindow::ask_to_retry);
  connect(run_all_, &QAction::triggered, this, [this] { run_claims(true); });
  connect(run_paper_, &QAction::triggered, this, [this] { run_claims(false); });
  connect(actions_.cancel, &QAction::triggered, this, [this] {
    waiting_.clear();
    background_.cancel();
  });
  refresh_timer_.setSingleShot(true);
  refresh_timer_.setInterval(kLeastRefreshMilliseconds);
  connect(&refresh_timer_, &QTimer::timeout, this, &MainWindow::show_progress);
  connect(&background_, &BackgroundRun::finished, this, &MainWindow::finish);
  connect(&background_, &BackgroundRun::progressed, this, &MainWindow::say);
  connect(&background_, &BackgroundRun::point_finished, this, [this] {
    if (!refresh_timer_.isActive()) {
      refresh_timer_.start();
    }
  });
}

void MainWindow::closeEvent(QCloseEvent* event) {
  waiting_.clear();
  background_.stop();
  save_layout(*this, remembered_switches());
  QMainWindow::closeEvent(event);
}

// The commands may have added runs while the user was in a terminal.
void MainWindow::changeEvent(QEvent* event) {
  if (event->type() == QEvent::ActivationChange && isActiveWindow()) {
    attempt("The runs could not be read", [this] { explore_->run_list->reload(); });
    scorecard_->refresh();
  }
  QMainWindow::changeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!local_files(*event->mimeData()).empty()) {
    event->setDropAction(Qt::CopyAction);  // a move would have the file manager delete the file
    event->accept();
  }
}

void MainWindow::dropEvent(QDropEvent* event) {
  event->setDropAction(Qt::CopyAction);
  event->accept();
  open_files(local_files(*event->mimeData()));
}

void MainWindow::open_files(const QStringList& files) {
  errors_->hide();
  QStringList results;
  for (const QString& file : files) {
    if (!sweep_files_->open(file)) {
      results << file;
    }
  }
  if (!results.empty()) {
    importing_->import(results);
  }
}

void MainWindow::show_first_run() {
  RunList& list = *explore_->run_list;
  list.reload();
  if (list.runs().empty()) {
    run_sweep();
    show_page(scorecard_);
  } else {
    explore_->open_runs({list.runs().front().header.id});
  }
}

void MainWindow::show_page(QWidget* page) {
  page_actions_.at(pages_->indexOf(page))->setChecked(true);
}

void MainWindow::run_sweep(const std::optional<ChartPreset>& chart) {
  const auto start = [this, chart](const Sweep& sweep) {
    waiting_.push_back(plan_run(lab_.catalog.study(sweep.study), sweep));
    explore_->mark_sweep_used();
    show_page(explore_);
    start_next();
    if (chart) {
      explore_->view->set_chart(chart_of(*explore_->view->run(), *chart));
    }
    for (const UserCode& code : sweep.code) {
      if (!code.path.empty() && !QFile::exists(qt(code.path))) {
        errors_->report(qt(code.file_name + " is no longer at " + code.path + ", so its stored copy runs."));
      }
    }
  };
  attempt("The run could not start", [&] {
    if (const std::optional<Sweep> sweep = explore_->studies->sweep()) {
      with_trust(this, sweep->code, [this, start, trusted = *sweep](std::vector<UserCode> code) mutable {
        trusted.code = std::move(code);
        attempt("The run could not start", [&] { start(trusted); });
      });
    }
  });
}

void MainWindow::run_claims(bool of_all_papers) {
  attempt("The claims could not be run", [&] {
    for (const ScoredPaper& scored : scorecard_->papers()) {
      if (of_all_papers || &scored == scorecard_->picked()) {
        waiting_.push_back(plan_scorecard_run(*scored.study, *scored.paper, kDefaultSeed));
      }
    }
    show_page(scorecard_);
    start_next();
  });
}

void MainWindow::resume_shown_run(std::optional<Seconds> retry_limit) {
  const Run& shown = *explore_->view->run();
  with_trust(this, shown.sweep.code,
             [this, retry_limit, run_id = shown.header.id](const std::vector<UserCode>& code) {
               attempt("The run could not resume", [&] {
                 if (retry_limit) {
                   lab_.store.reopen_failed_points(run_id);
                 }
                 waiting_.emplace_back(lab_.store.load_run(run_id)).sweep.code = code;
                 start_next(false, retry_limit.value_or(kDefaultTimeLimit));
               });
             });
}

// A point that ran out of time would do so again under the same limit.
void MainWindow::ask_to_retry() {
  auto* dialog = new QInputDialog(this);
  dialog->setObjectName("retry_question");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Retry Failed Points");
  dialog->setLabelText("Seconds that each point may take:");
  dialog->setIntRange(1, 10'000'000);
  dialog->setIntValue(5 * static_cast<int>(kDefaultTimeLimit.count()));
  dialog->setOkButtonText("&Retry");
  connect(dialog, &QInputDialog::intValueSelected, this,
          [this](int seconds) { resume_shown_run(Seconds(seconds)); });
  dialog->open();
}

void MainWindow::ask_to_salvage() {
  QFileDialog* dialog =
      make_file_dialog(this, "Save the Readable Runs in a New Database", {}, "Databases (*.sqlite)");
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setOption(QFileDialog::DontConfirmOverwrite);  // no file is replaced
  dialog->selectFile("salvaged.sqlite");
  connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& file) {
    attempt("No run was saved", [&] {
      say(qt(salvage(lab_.store.file(), QFile::encodeName(file).toStdString()).back()) +
          " Open it with --db.");
    });
  });
  dialog->open();
}

void MainWindow::start_next(bool follows_another, Seconds time_limit) {
  if (waiting_.empty()) {
    return;
  }
  // If this one cannot be stored, the rest are dropped with it.
  std::deque<Run> runs = std::exchange(waiting_, {});
  const auto run = std::make_shared<Run>(std::move(runs.front()));
  runs.pop_front();
  if (run->header.id == 0) {
    lab_.store.add_run(*run);
  }
  explore_->run_list->reload();
  waiting_ = std::move(runs);
  errors_->hide();
  background_.start(run, time_limit);
  explore_->set_live_run(run);
  if (!follows_another || pages_->currentWidget() != explore_) {  // the user may be looking at a chart
    explore_->open_runs({run->header.id});
  }
  show_progress();
  say("Run " + QString::number(run->header.id) + " is under way.");
  update_actions();
}

void MainWindow::show_progress() {
  QElapsedTimer stopwatch;
  stopwatch.start();
  explore_->refresh_live_run();
  if (const Run* run = background_.run().get()) {
    const Tally tally = run->tally();
    scorecard_->show_progress(
        QString("%1: %2 of %3").arg(qt(run->study.id)).arg(tally.total() - tally.pending).arg(tally.total()) +
        (waiting_.empty() ? "" : ", then " + counted(std::ssize(waiting_), "more paper")));
  }
  // However large the run, redrawing leaves most of the time to the user.
  refresh_timer_.setInterval(std::max(kLeastRefreshMilliseconds, 5 * static_cast<int>(stopwatch.elapsed())));
}

void MainWindow::finish(const std::shared_ptr<Run>& run, const QString& error) {
  refresh_timer_.stop();
  show_progress();
  explore_->set_live_run(nullptr);
  scorecard_->show_progress({});
  scorecard_->refresh();
  say(state_of(*run) + (run->tally().pending > 0 ? " Resume finishes it." : ""));
  for (const std::string& note : notes_on_divisions(*run)) {
    say(statusBar()->currentMessage() + ' ' + qt(note));
  }
  if (!error.isEmpty()) {
    waiting_.clear();
    errors_->report("The run stopped: " + error);
  }
  attempt("The next run could not start", [this] { start_next(true); });
  update_actions();
}

void MainWindow::update_actions() {
  const bool busy = background_.run() != nullptr;
  const Run* shown = explore_->view->run();
  save_sweep_->setEnabled(explore_->studies->sweep().has_value());
  actions_.run->setEnabled(!busy && save_sweep_->isEnabled());
  actions_.cancel->setEnabled(busy);
  const bool can_resume =
      !busy && shown != nullptr &&
      std::ranges::count(lab_.catalog.studies, shown->study.id, &StudyDescription::id) > 0;
  actions_.resume->setEnabled(can_resume && shown->tally().pending > 0);
  retry_->setEnabled(can_resume && shown->tally().failed > 0);
  run_all_->setEnabled(!busy);
  run_paper_->setEnabled(!busy);
  explore_->explain->setEnabled(explore_->inspector->result() != nullptr);
  sketch_->setEnabled(explore_->explain->isEnabled());
  explore_->run_bar->show_verdict(explore_->studies->verdict());
}

void MainWindow::say(const QString& message) {
  statusBar()->showMessage(message);
}

void MainWindow::attempt(const QString& what_failed, const std::function<void()>& task) {
  try {
    task();
  } catch (const std::exception& error) {
    errors_->report(what_failed + ": " + qt(error.what()));
  }
}

}  // namespace mulbench::ui
