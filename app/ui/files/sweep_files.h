// The files that go in and out of the sweep editor: sweeps, the user's own code, and sketches for a board.
#pragma once

#include <QFileDialog>

#include "app/lab/lab.h"

namespace mulbench::ui {

class LatestJob;
class StudyPanel;

class SweepFiles : public QObject {
  Q_OBJECT

 public:
  SweepFiles(Lab lab, StudyPanel* studies, QWidget* window);

  void ask_to_open_sweep();
  void ask_to_save_sweep();
  void ask_to_add_code();
  void ask_to_save_sketch(const Sweep& sweep, const Point& point);
  // False if the file is neither a sweep nor code that a study takes.
  bool open(const QString& file);

 signals:
  void opened(const QString& message);
  void saved(const QString& message);
  void failed(const QString& message);

 private:
  void ask_for_sketch_folder(const Sweep& sweep, const Point& point);
  QFileDialog* make_dialog(const QString& title, const QString& filter);

  Lab lab_;
  StudyPanel* studies_;
  QWidget* window_;
  LatestJob* sketching_;
};

}  // namespace mulbench::ui
