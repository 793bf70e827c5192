// One paper at a glance: its name, and a bar of its claims' verdicts.
#pragma once

#include <QAbstractButton>

#include "app/ui/widgets/theme.h"
#include "engine/analysis/scorecard.h"

namespace mulbench::ui {

// A claim that no run has reached has no verdict yet.
QString verdict_text(const ScoredClaim& claim);
QColor verdict_colour(const ScoredClaim& claim, const Theme& theme);

class PaperCard : public QAbstractButton {
 public:
  PaperCard();

  void show_paper(const ScoredPaper& paper, const Theme& theme);
  [[nodiscard]] QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  struct Share {
    QString verdict;
    QColor colour;
    int count = 0;
  };

  const Theme* theme_ = &light_theme();
  QString subject_;
  std::vector<Share> shares_;
  int claim_count_ = 0;
};

}  // namespace mulbench::ui
