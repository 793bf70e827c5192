#include "app/ui/scorecard/paper_page.h"

#include <algorithm>
#include <utility>

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QListWidget>
#include <QScrollArea>

#include "app/ui/chart/chart_view.h"
#include "app/ui/widgets/text.h"
#include "engine/analysis/paper_charts.h"
#include "engine/chart/claim_chart.h"

namespace mulbench::ui {

PaperPage::PaperPage()
    : summary_(make_label({})), with_ours_(new QCheckBox), choices_(new QListWidget), chart_(new ChartView) {
  summary_->setObjectName("paper_summary");
  choices_->setObjectName("paper_tables");
  choices_->setAccessibleName("The paper's tables");
  choices_->setFixedWidth(fontMetrics().averageCharWidth() * 34);
  choices_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  choices_->setWordWrap(true);
  with_ours_->setObjectName("with_ours");
  with_ours_->setChecked(true);
  connect(with_ours_, &QCheckBox::toggled, this, &PaperPage::show_chart);
  chart_->setObjectName("paper_chart");
  auto* tables = new QHBoxLayout;
  auto* left = new QVBoxLayout;
  left->addWidget(choices_);
  left->addWidget(with_ours_);
  tables->addLayout(left);
  auto* scroller = new QScrollArea;
  scroller->setWidget(chart_);
  scroller->setWidgetResizable(true);
  scroller->setFocusPolicy(Qt::NoFocus);
  tables->addWidget(scroller, 1);
  auto* page = new QVBoxLayout(this);
  page->addWidget(summary_);
  page->addLayout(tables, 1);
  connect(choices_, &QListWidget::itemSelectionChanged, this, &PaperPage::show_chart);
}

void PaperPage::show_paper(const StudyDescription& study, const Paper& paper, std::shared_ptr<const Run> ours,
                           const Theme& theme) {
  theme_ = &theme;
  chart_->show_chart({}, {}, theme, {});  // it points into the runs
  ours_ = std::move(ours);
  with_ours_->setText(ours_ ? "&With our run " + QString::number(ours_->header.id) : "");
  if (std::exchange(paper_id_, paper.id) != paper.id) {
    const QSignalBlocker while_filling(choices_);
    tables_ = published_runs(study, paper);
    summary_->setText(qt(paper.summary));
    choices_->clear();
    for (const Run& table : tables_) {
      choices_->addItem(qt(table.study.charts.front().label));
    }
    choices_->setCurrentRow(0);
  }
  show_chart();
}

void PaperPage::show_chart() {
  if (choices_->currentRow() < 0) {
    chart_->show_chart({}, {}, *theme_, "This paper has no table to draw.");
    return;
  }
  const Run& table = tables_.at(static_cast<size_t>(choices_->currentRow()));
  std::vector<const Run*> runs{&table, ours_.get()};
  const auto joins = [&] {
    const RunIndex index(runs);
    return std::ranges::count(build_chart(index, chart_of_table(index)).series, SeriesKind::Ours,
                              &ChartSeries::kind) > 0;
  };
  const bool has_ours = ours_ && joins();
  with_ours_->setVisible(has_ours);
  runs.resize(has_ours && with_ours_->isChecked() ? 2 : 1);
  const RunIndex index(runs);
  const ChartSpec spec = chart_of_table(index);
  chart_->show_chart(build_chart(index, spec), spec, *theme_, {}, runs);
}

void PaperPage::show_claim(const StudyDescription& study, const Claim& claim) {
  const Run* table = table_of_claim(tables_, claim);
  ChartData alone = published_claim(study, claim);
  const QSignalBlocker while_choosing(choices_);
  with_ours_->hide();
  if (table == nullptr) {
    choices_->clearSelection();
    chart_->show_chart(std::move(alone), {.kind = ChartKind::Bars}, *theme_,
                       "The paper gives no figure for this claim.");
    return;
  }
  choices_->setCurrentRow(static_cast<int>(table - tables_.data()));
  ChartSpec spec = chart_of(*table, table->study.charts.front());
  spec.edits.caption = claim.name + ". " + alone.notes.front();
  chart_->show_chart(build_chart(*table, spec), spec, *theme_, {}, {table});
}

}  // namespace mulbench::ui
