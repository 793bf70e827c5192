// Edits a figure's words, and the names, order and look of its series. The chart follows each change.
#pragma once

#include <QDialog>

#include "engine/chart/chart_data.h"

class QComboBox;
class QFormLayout;
class QLineEdit;
class QListWidget;

namespace mulbench::ui {

class FigureDialog : public QDialog {
  Q_OBJECT

 public:
  FigureDialog(const ChartData& chart, const ChartEdits& edits, QWidget* parent);

 signals:
  // Cancelling gives the first edits again.
  void edited(const mulbench::ChartEdits& edits);

 private:
  void add_words(QFormLayout& form, const QString& label, const char* name,
                 std::optional<std::string> ChartEdits::* words, const std::string& usual);
  QLayout* make_series_editor();
  void show_series();
  void change_series(std::string SeriesEdit::* field, const QString& text);
  void move_series(int step);
  void choose_colour();

  ChartEdits edits_;
  QListWidget* series_;
  QLineEdit* label_;
  QPushButton* colour_;
  QComboBox* marker_;
  QComboBox* line_;
};

}  // namespace mulbench::ui
