#include "app/ui/explore/explore_page.h"

#include <algorithm>

#include <QScopedValueRollback>

#include "app/ui/explore/run_view.h"
#include "app/ui/inspector/inspector.h"
#include "app/ui/runs/run_list.h"
#include "app/ui/sweep/study_panel.h"
#include "app/ui/widgets/action.h"
#include "app/ui/widgets/card.h"
#include "app/ui/widgets/latest_job.h"
#include "app/ui/widgets/text.h"
#include "app/workers/launcher.h"
#include "engine/run/provenance.h"

namespace mulbench::ui {
namespace {

constexpr int64_t kMostPointsReadAtOnce = 1000;  // some 30 ms

// A null stands for a run that is yet to be read.
void read_missing(std::vector<std::shared_ptr<Run>>& runs, const std::vector<int64_t>& run_ids,
                  const Store& store) {
  for (size_t i = 0; i < runs.size(); ++i) {
    runs[i] = runs[i] ? runs[i] : std::make_shared<Run>(store.load_run(run_ids[i]));
  }
}

}  // namespace

QString state_of(const Run& run) {
  return "Run " + QString::number(run.header.id) + ": " + qt(run.tally().to_string()) + '.';
}

ExplorePage::ExplorePage(const Lab& lab, const RunBar::Actions& actions, ExportMenu* export_menu)
    : inspect(make_action(this, "inspect", "&Inspect This Point", Qt::CTRL | Qt::Key_I)),
      explain(make_action(this, "explain", "E&xplain This Point", Qt::CTRL | Qt::Key_J, "Open its lesson")),
      studies(new StudyPanel(lab.catalog)),
      run_bar(new RunBar(actions)),
      run_list(new RunList(lab.store)),
      view(new RunView(export_menu, run_list)),
      inspector(new Inspector(without_launcher(lab.workers), inspect, explain)),
      store_(lab.store),
      loading_(new LatestJob(this)) {
  inspect->setCheckable(true);
  explain->setIconText("Explain");
  studies->set_workers(lab.workers);
  view->set_side_panel(inspector);
  inspector->hide();
  view->setContextMenuPolicy(Qt::ActionsContextMenu);
  view->addActions({inspect, explain});

  auto* left = new QVBoxLayout;
  left->setContentsMargins({});
  left->addWidget(studies, 1);
  left->addWidget(run_bar);
  addWidget(card_with(left));
  widget(0)->setMinimumWidth(260);
  addWidget(view);
  setObjectName("sweep_and_results");
  setCollapsible(1, false);
  setStretchFactor(1, 1);
  setSizes({320, 1000});

  connect(studies, &StudyPanel::changed, this, &ExplorePage::changed);
  connect(studies, &StudyPanel::study_picked, this, [this](const std::string& study) {
    if (live_ || (!shown_.empty() && shown_[0]->study.id == study)) {
      return;
    }
    int64_t latest = 0;
    for (const RunSummary& run : run_list->runs()) {
      latest = run.study == study ? std::max(latest, run.header.id) : latest;
    }
    const QScopedValueRollback keeping(keeps_sweep_, true);
    open_runs(latest > 0 ? std::vector{latest} : std::vector<int64_t>());
  });
  connect(run_list, &RunList::picked, this,
          [this](const std::vector<int64_t>& run_ids) { open_runs(run_ids); });
  connect(run_list, &RunList::notice, this, &ExplorePage::notice);
  connect(run_list, &RunList::failed, this, &ExplorePage::failed);
  connect(view, &RunView::notice, this, &ExplorePage::notice);
  connect(inspector, &Inspector::notice, this, &ExplorePage::notice);
  connect(loading_, &LatestJob::failed, this, &ExplorePage::report_unread);
  connect(view, &RunView::point_selected, this, [this](std::shared_ptr<const Run> run, size_t position) {
    inspector->show_point(std::move(run), position, qt(view->chart_spec().metric));
    emit notice("Enter or a double click inspects this point, and Ctrl+J explains it.");
    emit changed();
  });
  connect(view, &RunView::point_activated, this, [this](std::shared_ptr<const Run> run, size_t position) {
    inspector->show_point(std::move(run), position, qt(view->chart_spec().metric));
    inspect->setChecked(true);
    emit changed();
  });
}

// A run on show needs no second reading, unless a command has added to it.
std::shared_ptr<Run> ExplorePage::held(int64_t run_id) const {
  if (live_ && live_->header.id == run_id) {
    return live_;
  }
  const RunSummary* stored = run_list->find(run_id);
  const auto run = std::ranges::find(shown_, run_id, [](const auto& each) { return each->header.id; });
  return run != shown_.end() && stored != nullptr && stored->tally.pending == (*run)->tally().pending
             ? *run
             : nullptr;
}

void ExplorePage::open_runs(const std::vector<int64_t>& run_ids, const ChartChooser& choose_chart) {
  loading_->cancel();
  run_list->mark_shown(run_ids);
  Runs runs;
  int64_t points_to_read = 0;
  for (const int64_t run_id : run_ids) {
    runs.push_back(held(run_id));
    if (const RunSummary* stored = run_list->find(run_id); stored != nullptr && runs.back()) {
      runs.back()->header = stored->header;  // it may have a new name
    } else if (stored != nullptr) {
      points_to_read += stored->tally.total();
    }
  }
  if (points_to_read > kMostPointsReadAtOnce) {
    emit notice("Reading " + counted(points_to_read, "point") + "…");
    loading_->start(
        [this, runs, run_ids, choose_chart, file = store_.file()](const std::stop_token&) mutable {
          read_missing(runs, run_ids, Store(file, Check::None));
          return [this, runs, choose_chart] { show_runs(runs, choose_chart); };
        });
    return;
  }
  try {
    read_missing(runs, run_ids, store_);
    show_runs(std::move(runs), choose_chart);
  } catch (const std::exception& error) {
    report_unread(qt(error.what()));
  }
}

void ExplorePage::show_runs(Runs runs, const ChartChooser& choose_chart) {
  const bool same_main = !runs.empty() && !shown_.empty() && runs[0] == shown_[0];
  shown_ = std::move(runs);
  inspector->show_point(nullptr);
  if (shown_.empty()) {
    view->show_run(nullptr);
    emit changed();
    return;
  }
  const Run& main = *shown_[0];
  QString remark;
  if (!same_main) {
    view->show_run(shown_[0]);
    remark = shown_[0] == live_ || keeps_sweep_ ? "" : follow_with_sweep(main);
  }
  if (same_main || shown_.size() > 1) {
    view->set_overlays({shown_.begin() + 1, shown_.end()});
  }
  if (choose_chart) {
    view->set_chart(choose_chart(main));
  }
  emit notice(
      state_of(main) + remark +
      (shown_.size() > 1 ? " Overlaid with " + counted(std::ssize(shown_) - 1, "other run") + '.' : ""));
  emit changed();
}

QString ExplorePage::follow_with_sweep(const Run& run) {
  if (std::ranges::any_of(run.points, is_from_a_table)) {
    return {};
  }
  const std::optional<Sweep> draft = studies->sweep();
  if (draft && unedited_ && draft->study == run.study.id && draft->study == unedited_->study &&
      std::tie(draft->axes, draft->seed, draft->code) !=
          std::tie(unedited_->axes, unedited_->seed, unedited_->code)) {
    return " The sweep keeps your changes.";
  }
  const bool installed = studies->load_sweep_of(run);
  mark_sweep_used();
  return installed ? "" : " Its study is not installed.";
}

void ExplorePage::mark_sweep_used() {
  unedited_ = studies->sweep();
}

void ExplorePage::report_unread(const QString& cause) {
  std::vector<int64_t> still_shown;
  for (const auto& run : shown_) {
    still_shown.push_back(run->header.id);
  }
  run_list->mark_shown(still_shown);
  emit failed("The run could not be opened: " + cause);
}

void ExplorePage::set_live_run(std::shared_ptr<Run> run) {
  live_ = std::move(run);
  run_list->set_running(live_ ? live_->header.id : 0);
  run_bar->show_progress(live_ ? std::optional(live_->tally()) : std::nullopt);
  inspector->set_busy(live_ != nullptr);
}

void ExplorePage::refresh_live_run() {
  run_bar->show_progress(live_->tally());
  run_list->set_tally(live_->header.id, live_->tally());
  if (std::ranges::count(shown_, live_) > 0) {
    view->refresh();
    inspector->refresh();
  }
}

}  // namespace mulbench::ui
