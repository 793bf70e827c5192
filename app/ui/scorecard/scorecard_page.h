// The home page: each paper's claims beside our figures.
#pragma once

#include <QWidget>

#include "app/lab/lab.h"
#include "app/ui/widgets/theme.h"
#include "engine/analysis/scorecard.h"

class QBoxLayout;
class QLabel;
class QStandardItemModel;

namespace mulbench::ui {

class LatestJob;
class PaperCard;
class PaperPage;
class RowTable;

class ScorecardPage : public QWidget {
  Q_OBJECT

 public:
  struct Actions {
    QAction* run_all;
    QAction* run_paper;
    QAction* cancel;
    QAction* lesson;
  };

  ScorecardPage(const Lab& lab, const Actions& actions);

  // Judges the claims again from the store, in the background.
  void refresh();
  void set_theme(const Theme& theme);
  // Empty when nothing is running.
  void show_progress(const QString& text);

  [[nodiscard]] const std::vector<ScoredPaper>& papers() const { return papers_; }
  // Null if no study has a paper.
  [[nodiscard]] const ScoredPaper* picked() const;

 signals:
  void chart_wanted(int64_t run_id, const mulbench::Claim& claim, const QString& verdict);
  void notice(const QString& message);
  void failed(const QString& message);

 private:
  QLayout* make_heading(const Actions& actions);
  QWidget* make_paper_view(const Actions& actions);
  void show_papers();
  void show_claims();
  void show_note();
  void open_claim(const QModelIndex& index);

  const Catalog& catalog_;
  std::filesystem::path database_;
  const Theme* theme_ = &light_theme();
  std::vector<ScoredPaper> papers_;
  std::vector<std::shared_ptr<const Run>> runs_;  // for each paper, the newest that a claim rests on
  size_t picked_ = 0;
  std::vector<PaperCard*> cards_;
  QBoxLayout* card_row_;
  QLabel* progress_;
  QLabel* citation_;
  QLabel* note_;
  QLabel* errata_;
  QStandardItemModel* claims_;
  RowTable* table_;
  PaperPage* paper_page_;
  LatestJob* scoring_;
};

}  // namespace mulbench::ui
