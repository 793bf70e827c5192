#include "app/ui/compare/compare_page.h"

#include <algorithm>

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLabel>

#include "app/ui/compare/ratio_delegate.h"
#include "app/ui/widgets/action.h"
#include "app/ui/widgets/card.h"
#include "app/ui/widgets/latest_job.h"
#include "app/ui/widgets/row_table.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

QComboBox* make_picker(const char* name) {
  auto* picker = new QComboBox;
  picker->setObjectName(name);
  picker->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  picker->setMinimumContentsLength(12);
  picker->setMaxVisibleItems(20);
  return picker;
}

// The next older run of the same study, or failing that a newer one.
std::optional<int64_t> partner_of(int64_t run_id, const std::vector<RunSummary>& runs) {
  const auto run = std::ranges::find(runs, run_id, [](const RunSummary& each) { return each.header.id; });
  std::optional<int64_t> partner;
  for (auto other = runs.begin(); other != runs.end() && run != runs.end(); ++other) {
    if (other != run && other->study == run->study) {
      partner = other->header.id;
      if (other > run) {
        break;
      }
    }
  }
  return partner;
}

}  // namespace

ComparePage::ComparePage(const Store& store)
    : store_(store),
      first_(make_picker("compare_first")),
      second_(make_picker("compare_second")),
      metric_(make_picker("compare_metric")),
      summary_(make_label({}, "heading")),
      warnings_(make_label({}, "warning")),
      model_(new DifferencesModel(this)),
      table_(new RowTable("Differences", model_)),
      loading_(new LatestJob(this)) {
  summary_->setObjectName("compare_summary");
  warnings_->setObjectName("compare_warnings");
  table_->setItemDelegateForColumn(DifferencesModel::Picture, new RatioDelegate(table_));
  auto* result = new QVBoxLayout;
  result->setContentsMargins(12, 12, 12, 10);
  result->addWidget(summary_);
  result->addWidget(warnings_);
  result->addWidget(table_, 1);
  result->addWidget(
      make_label("A timing is better or worse only if the two 95% intervals lie further apart than runs "
                 "drift. Any difference in an exact count is real.",
                 "muted"));
  auto* page = new QVBoxLayout(this);
  page->setContentsMargins({});
  page->setSpacing(8);
  page->addLayout(make_controls());
  page->addWidget(card_with(result), 1);

  for (QComboBox* picker : {first_, second_, metric_}) {
    connect(picker, &QComboBox::activated, this, &ComparePage::load);
  }
  connect(loading_, &LatestJob::failed, this,
          [this](const QString& cause) { show_problem("Nothing to compare: " + cause + '.'); });
}

QLayout* ComparePage::make_controls() {
  auto* row = new QHBoxLayout;
  const auto add_picker = [&](const QString& caption, QComboBox* picker, int stretch) {
    QLabel* label = make_label(caption, "field");
    label->setWordWrap(false);
    label->setBuddy(picker);
    row->addWidget(label);
    row->addWidget(picker, stretch);
  };
  const auto add_button = [&](const char* name, const char* text, auto task) {
    on_result_ << make_action(this, name, text);
    connect(on_result_.last(), &QAction::triggered, this, task);
    row->addWidget(button_for(on_result_.last(), "action"));
  };
  add_picker("&Set", second_, 3);
  add_picker("&against", first_, 3);
  add_picker("&in", metric_, 2);
  add_button("compare_swap", "Swap",
             [this] { compare({second_->currentData().toLongLong(), first_->currentData().toLongLong()}); });
  add_button("compare_overlay", "Overlay on a Chart", [this] {
    emit overlay_wanted({second_->currentData().toLongLong(), first_->currentData().toLongLong()});
  });
  add_button("compare_copy", "Copy as CSV", [this] {
    const ComparedRuns& compared = *model_->compared();
    QGuiApplication::clipboard()->setText(qt(to_csv(comparison_table(compared.comparison, false))));
    emit notice("Copied the comparison.");
  });
  return row;
}

void ComparePage::compare(std::vector<int64_t> run_ids) {
  const std::vector<RunSummary> runs = store_.runs();
  if (run_ids.size() == 1) {
    run_ids.insert(run_ids.begin(), partner_of(run_ids[0], runs).value_or(0));
  }
  run_ids.resize(2);
  for (const auto& [picker, run_id] : {std::pair{first_, run_ids[0]}, {second_, run_ids[1]}}) {
    picker->clear();
    for (const RunSummary& run : runs) {
      picker->addItem('#' + QString::number(run.header.id) + "  " +
                          qt(run.header.title + " (" + run.study + ')').simplified(),
                      qint64{run.header.id});
    }
    picker->setCurrentIndex(picker->findData(qint64{run_id}));
  }
  load();
}

void ComparePage::set_theme(const Theme& theme) {
  model_->set_theme(theme);
  table_->fit_columns();
}

void ComparePage::load() {
  if (first_->currentIndex() < 0 || second_->currentIndex() < 0) {
    loading_->cancel();
    show_problem("Pick two runs of one study. To make a second, change the sweep and run it again.");
    return;
  }
  show_problem("Reading the runs…");
  loading_->start([this, file = store_.file(), first = first_->currentData().toLongLong(),
                   second = second_->currentData().toLongLong(),
                   wanted = metric_->currentData().toString().toStdString()](const std::stop_token&) {
    const Store store(file, Check::None);
    const auto compared = std::make_shared<ComparedRuns>(std::make_shared<Run>(store.load_run(first)),
                                                         std::make_shared<Run>(store.load_run(second)));
    const std::vector<Metric>& metrics = compared->first->study.metrics;
    const bool known = std::ranges::count(metrics, wanted, &Metric::name) > 0;
    compared->comparison =
        compare_runs(*compared->first, *compared->second, {known ? wanted : metrics.at(0).name});
    return [this, compared] { show_comparison(compared); };
  });
}

void ComparePage::show_comparison(const std::shared_ptr<const ComparedRuns>& compared) {
  const QVariant wanted = metric_->currentData();
  metric_->clear();
  for (const Metric& metric : compared->first->study.metrics) {
    metric_->addItem(qt(metric.label), qt(metric.name));
  }
  metric_->setCurrentIndex(std::max(0, metric_->findData(wanted)));

  const RunComparison& comparison = compared->comparison;
  QString summary =
      QString("Run %1 against run %2").arg(compared->second->header.id).arg(compared->first->header.id);
  for (const std::string& axis : comparison.across) {
    summary += " (" + qt(axis) + ')';
  }
  summary_->setText(summary + ": " + qt(comparison.summary()));
  QStringList warnings;
  for (const std::string& warning : comparison.warnings) {
    warnings << qt(warning);
  }
  warnings_->setText(warnings.join('\n'));
  warnings_->setVisible(!warnings.empty());
  model_->show(compared);
  table_->fit_columns();
  for (QAction* action : on_result_) {
    action->setEnabled(true);
  }
}

void ComparePage::show_problem(const QString& problem) {
  summary_->setText(problem);
  warnings_->hide();
  model_->show(nullptr);
  for (QAction* action : on_result_) {
    action->setEnabled(false);
  }
}

}  // namespace mulbench::ui
