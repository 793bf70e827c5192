// What a paper says, and its own tables as charts. It needs no run.
#pragma once

#include <QWidget>

#include "app/ui/widgets/theme.h"
#include "engine/run/run.h"

class QLabel;
class QListWidget;

namespace mulbench::ui {

class ChartView;

class PaperPage : public QWidget {
 public:
  PaperPage();

  void show_paper(const StudyDescription& study, const Paper& paper, const Theme& theme);

 private:
  void show_chart();

  const Theme* theme_ = &light_theme();
  std::string paper_id_;
  std::vector<Run> tables_;
  QLabel* summary_;
  QListWidget* choices_;
  ChartView* chart_;
};

}  // namespace mulbench::ui
