// Run, Cancel and Resume, with the size of the sweep and the progress of a run.
#pragma once

#include <QWidget>

#include "engine/run/run.h"

class QLabel;
class QProgressBar;

namespace mulbench::ui {

class RunBar : public QWidget {
 public:
  struct Actions {
    QAction* run;
    QAction* cancel;
    QAction* resume;
  };

  explicit RunBar(const Actions& actions, QWidget* parent = nullptr);

  void show_verdict(const QString& verdict);
  // Empty when nothing is running.
  void show_progress(const std::optional<Tally>& tally);

 private:
  QLabel* verdict_;
  QLabel* count_;
  QProgressBar* progress_;
};

}  // namespace mulbench::ui
