// What a paper says, and its own tables as charts. It needs no run.
#pragma once

#include <memory>

#include <QWidget>

#include "app/ui/widgets/theme.h"
#include "engine/run/run.h"

class QCheckBox;
class QLabel;
class QListWidget;

namespace mulbench::ui {

class ChartView;

class PaperPage : public QWidget {
 public:
  PaperPage();

  // `ours` joins each table in which it has a point, and may be null.
  void show_paper(const StudyDescription& study, const Paper& paper, std::shared_ptr<const Run> ours,
                  const Theme& theme);
  // The table that has the claim's figure, or else that figure alone.
  void show_claim(const StudyDescription& study, const Claim& claim);

 private:
  void show_chart();

  const Theme* theme_ = &light_theme();
  std::string paper_id_;
  std::vector<Run> tables_;
  std::shared_ptr<const Run> ours_;
  QLabel* summary_;
  QCheckBox* with_ours_;
  QListWidget* choices_;
  ChartView* chart_;
};

}  // namespace mulbench::ui
