#pragma once

#include <QDialog>

#include "engine/analysis/repeat.h"

class QComboBox;
class QLabel;
class QPlainTextEdit;

namespace mulbench::ui {

// The code of one point, made again by a worker and checked against the stored hash.
class CodeDialog : public QDialog {
 public:
  CodeDialog(const Run& run, size_t position, const WorkerFactory& workers, QWidget* parent);

 private:
  void show_code(const RebuiltCode& code);
  void show_file();
  void save_files(const QString& folder);

  Facts files_;
  QLabel* state_;
  QComboBox* names_;
  QPlainTextEdit* text_;
  QAction* save_;
};

}  // namespace mulbench::ui
