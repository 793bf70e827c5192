#include "app/ui/scorecard/scorecard_page.h"

#include <algorithm>

#include <QLabel>
#include <QScrollArea>
#include <QSplitter>
#include <QStandardItemModel>
#include <QTabWidget>

#include "app/ui/scorecard/paper_card.h"
#include "app/ui/scorecard/paper_page.h"
#include "app/ui/widgets/action.h"
#include "app/ui/widgets/card.h"
#include "app/ui/widgets/latest_job.h"
#include "app/ui/widgets/row_table.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

enum Column : uint8_t { Name, Published, Ours, Gap, Outcome, Tuned, Unit, Source };

bool holds_numbers(int column) {
  return column == Published || column == Ours || column == Gap || column == Tuned;
}

QString text_of(std::optional<double> value) {
  return value ? qt(format_number(*value)) : "–";
}

QStringList cells_of(const ScoredClaim& scored) {
  const Judgement& judgement = scored.judgement;
  const QString source = judgement.origin ? qt(to_string(*judgement.origin)) + ", run " +
                                                QString::number(scored.run_id.value_or(0))
                                          : "";
  return {
      qt(scored.claim.name), text_of(judgement.published), text_of(judgement.ours), qt(scored.difference()),
      verdict_text(scored),  text_of(scored.tuned),        qt(judgement.unit),      source};
}

QString errata_of(const Paper& paper) {
  QStringList lines;
  for (const std::string& erratum : paper.errata) {
    lines << qt(erratum);
  }
  return lines.empty() ? "None known." : lines.join("\n\n");
}

}  // namespace

ScorecardPage::ScorecardPage(const Lab& lab, const Actions& actions)
    : catalog_(lab.catalog),
      database_(lab.store.file()),
      card_row_(new QHBoxLayout),
      progress_(make_label({}, "muted")),
      citation_(make_label({})),
      note_(make_label({}, "muted")),
      errata_(make_label({}, "muted")),
      claims_(new QStandardItemModel(this)),
      table_(new RowTable("Claims", claims_)),
      paper_page_(new PaperPage),
      scoring_(new LatestJob(this)) {
  claims_->setHorizontalHeaderLabels(
      {"Claim", "Published", "Ours", "Difference", "  Verdict", "Our tuned", "  Unit", "Origin of ours"});
  for (int column = 0; column < claims_->columnCount(); ++column) {
    claims_->horizontalHeaderItem(column)->setTextAlignment(
        (holds_numbers(column) ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
  }
  auto* page = new QVBoxLayout(this);
  page->setContentsMargins({});
  page->setSpacing(8);
  page->addLayout(make_heading(actions));
  page->addLayout(card_row_);
  page->addWidget(make_paper_view(actions), 1);

  connect(table_, &QTableView::clicked, this, &ScorecardPage::open_claim);
  connect(table_, &QTableView::activated, this, &ScorecardPage::open_claim);
  connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &ScorecardPage::show_note);
  connect(scoring_, &LatestJob::failed, this,
          [this](const QString& cause) { emit failed("The claims could not be judged: " + cause); });
}

QLayout* ScorecardPage::make_heading(const Actions& actions) {
  auto* words = new QVBoxLayout;
  words->setSpacing(2);
  words->addWidget(make_label("Do the papers’ numbers hold?", "title"));
  words->addWidget(make_label(
      "Each claim is judged from your stored runs, within its stated tolerance. Click one to see its chart.",
      "muted"));
  progress_->setWordWrap(false);
  QToolButton* cancel = button_for(actions.cancel, "action");
  cancel->setObjectName("cancel_claims");
  cancel->hide();
  connect(actions.cancel, &QAction::enabledChanged, cancel, &QWidget::setVisible);
  QToolButton* run_all = button_for(actions.run_all, "primary");
  run_all->setMinimumWidth(150);
  auto* row = new QHBoxLayout;
  row->setContentsMargins(6, 4, 0, 2);
  row->addLayout(words, 1);
  row->addWidget(progress_);
  row->addWidget(cancel);
  row->addWidget(run_all);
  return row;
}

QWidget* ScorecardPage::make_paper_view(const Actions& actions) {
  citation_->setObjectName("citation");
  citation_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  note_->setObjectName("claim_note");
  auto* top = new QHBoxLayout;
  top->addWidget(citation_, 1);
  top->addWidget(button_for(actions.run_paper, "action"), 0, Qt::AlignTop);
  top->addWidget(button_for(actions.lesson, "action"), 0, Qt::AlignTop);
  auto* claims = new QVBoxLayout;
  claims->setContentsMargins(12, 10, 12, 10);
  claims->addLayout(top);
  auto* verdicts = new QWidget;
  auto* rows = new QVBoxLayout(verdicts);
  rows->setContentsMargins({});
  rows->addWidget(table_, 1);
  rows->addWidget(note_);
  auto* tabs = new QTabWidget;
  tabs->setObjectName("paper_tabs");
  tabs->setAccessibleName("Claims, or the paper");
  tabs->setDocumentMode(true);
  tabs->addTab(verdicts, "Claims");
  tabs->addTab(paper_page_, "The paper and its tables");
  claims->addWidget(tabs, 1);

  errata_->setObjectName("errata");
  errata_->setAlignment(Qt::AlignTop);
  auto* scroller = new QScrollArea;
  scroller->setAccessibleName("Errata");
  scroller->setWidget(errata_);
  scroller->setWidgetResizable(true);
  errata_->setAutoFillBackground(false);
  auto* errata = new QVBoxLayout;
  errata->setContentsMargins(14, 12, 8, 10);
  errata->addWidget(make_label("Errata and caveats", "heading"));
  errata->addWidget(scroller, 1);

  auto* splitter = new QSplitter;
  splitter->setObjectName("claims_and_errata");
  splitter->setChildrenCollapsible(false);
  splitter->addWidget(card_with(claims));
  splitter->addWidget(card_with(errata));
  splitter->setSizes({8000, 2000});
  return splitter;
}

void ScorecardPage::refresh() {
  scoring_->start([this, &catalog = catalog_, file = database_](const std::stop_token&) {
    const Store store(file, Check::None);
    std::vector<ScoredPaper> papers = score_papers(catalog, store);
    std::vector<std::shared_ptr<const Run>> runs;
    for (const ScoredPaper& paper : papers) {
      const std::optional<int64_t> newest = std::ranges::max(paper.claims, {}, &ScoredClaim::run_id).run_id;
      runs.push_back(newest ? std::make_shared<Run>(store.load_run(*newest)) : nullptr);
    }
    return [this, papers, runs] {
      papers_ = papers;
      runs_ = runs;
      show_papers();
    };
  });
}

void ScorecardPage::set_theme(const Theme& theme) {
  theme_ = &theme;
  show_papers();
}

void ScorecardPage::show_progress(const QString& text) {
  progress_->setText(text);
}

const ScoredPaper* ScorecardPage::picked() const {
  return picked_ < papers_.size() ? &papers_[picked_] : nullptr;
}

void ScorecardPage::show_papers() {
  QWidget* previous = findChild<QWidget*>("run_all");
  for (size_t index = 0; index < papers_.size(); ++index) {
    if (index == cards_.size()) {
      card_row_->addWidget(cards_.emplace_back(new PaperCard), 1);
      cards_[index]->setChecked(index == picked_);
      setTabOrder(previous, cards_[index]);
      connect(cards_[index], &PaperCard::toggled, this, [this, index](bool checked) {
        if (checked) {
          picked_ = index;
          claims_->setRowCount(0);
          show_claims();
        }
      });
    }
    cards_[index]->show_paper(papers_[index], *theme_);
    previous = cards_[index];
  }
  show_claims();
}

// Cells are replaced in place, so that the scroll position and the selection outlast a refresh.
void ScorecardPage::show_claims() {
  const ScoredPaper* paper = picked();
  if (paper == nullptr) {
    citation_->setText(scoring_->is_busy() ? "" : "No installed study has a paper with claims.");
    return;
  }
  citation_->setText(qt(paper->paper->citation));
  errata_->setText(errata_of(*paper->paper));
  paper_page_->show_paper(*paper->study, *paper->paper, runs_.at(picked_), *theme_);
  int row = 0;
  for (const ScoredClaim& scored : paper->claims) {
    const QStringList cells = cells_of(scored);
    for (int column = 0; column < cells.size(); ++column) {
      auto* item = new QStandardItem(cells[column]);
      item->setTextAlignment(claims_->horizontalHeaderItem(column)->textAlignment());
      item->setToolTip(tooltip(cells[Name] + '\n' + qt(scored.judgement.note)));
      claims_->setItem(row, column, item);
    }
    claims_->item(row, Outcome)->setData(verdict_colour(scored, *theme_), RowTable::kPillRole);
    claims_->item(row, Unit)->setText("  " + cells[Unit]);
    claims_->item(row, Unit)->setForeground(theme_->muted);
    claims_->item(row, Source)->setForeground(theme_->muted);
    ++row;
  }
  table_->fit_columns();
  show_note();
}

void ScorecardPage::show_note() {
  const QModelIndex current = table_->currentIndex();
  note_->setVisible(current.isValid());
  if (current.isValid()) {
    const ScoredClaim& scored = picked()->claims.at(static_cast<size_t>(current.row()));
    note_->setText(qt(scored.claim.name + ": " + scored.judgement.note));
  }
}

void ScorecardPage::open_claim(const QModelIndex& index) {
  const ScoredClaim& scored = picked()->claims.at(static_cast<size_t>(index.row()));
  if (scored.run_id && scored.judgement.origin) {
    emit chart_wanted(*scored.run_id, scored.claim,
                      qt(scored.claim.name) + ": " + verdict_text(scored) + ", " + qt(scored.judgement.note));
  } else {
    paper_page_->show_claim(*picked()->study, scored.claim);
    findChild<QTabWidget*>("paper_tabs")->setCurrentWidget(paper_page_);
    emit notice(scored.run_id ? "This claim has no figure of ours, so the chart shows the paper’s alone."
                              : "No stored run has this claim’s points. “Run This Paper” measures them.");
  }
}

}  // namespace mulbench::ui
