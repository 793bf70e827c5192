#include "app/ui/scorecard/paper_page.h"

#include <utility>

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>

#include "app/ui/chart/chart_view.h"
#include "app/ui/widgets/text.h"
#include "engine/analysis/paper_charts.h"

namespace mulbench::ui {

PaperPage::PaperPage() : summary_(make_label({})), choices_(new QListWidget), chart_(new ChartView) {
  summary_->setObjectName("paper_summary");
  choices_->setObjectName("paper_tables");
  choices_->setAccessibleName("The paper's tables");
  choices_->setFixedWidth(fontMetrics().averageCharWidth() * 34);
  choices_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  choices_->setWordWrap(true);
  chart_->setObjectName("paper_chart");
  auto* tables = new QHBoxLayout;
  tables->addWidget(choices_);
  tables->addWidget(chart_, 1);
  auto* page = new QVBoxLayout(this);
  page->addWidget(summary_);
  page->addLayout(tables, 1);
  connect(choices_, &QListWidget::currentRowChanged, this, &PaperPage::show_chart);
}

void PaperPage::show_paper(const StudyDescription& study, const Paper& paper, const Theme& theme) {
  theme_ = &theme;
  if (std::exchange(paper_id_, paper.id) != paper.id) {
    const QSignalBlocker while_filling(choices_);
    chart_->show_chart({}, {}, theme, {});  // it points into the tables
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
  const ChartSpec spec = chart_of(table, table.study.charts.front());
  chart_->show_chart(build_chart(table, spec), spec, *theme_, {}, {&table});
}

}  // namespace mulbench::ui
