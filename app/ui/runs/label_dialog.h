#pragma once

#include <QDialog>

#include "engine/run/run.h"

class QLineEdit;
class QPlainTextEdit;

namespace mulbench::ui {

// Asks for a run's name and notes.
class LabelDialog : public QDialog {
 public:
  LabelDialog(RunHeader header, QWidget* parent);

  // A name left empty stays as it was.
  [[nodiscard]] RunHeader header() const;

 private:
  RunHeader header_;
  QLineEdit* name_;
  QPlainTextEdit* notes_;
};

}  // namespace mulbench::ui
