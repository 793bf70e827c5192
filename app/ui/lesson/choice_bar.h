// The controls above a lesson: its chapter, its sides, their settings and the operands.
#pragma once

#include <functional>

#include <QTimer>
#include <QWidget>

#include "engine/lesson/outline.h"

class QBoxLayout;
class QComboBox;
class QLabel;
class QLineEdit;

namespace mulbench::ui {

class ChoiceBar : public QWidget {
 public:
  // `on_change` is called when the user has chosen something else. `buttons` end the first row.
  ChoiceBar(std::function<void()> on_change, const QList<QWidget*>& buttons);

  void set_lesson(const lesson::Outline& outline, const lesson::Selection& selection);
  void clear();
  [[nodiscard]] const lesson::Selection& selection() const { return selection_; }

  // Goes on to the next chapter, or back for -1. False if there is none.
  bool turn_chapter(int direction);
  // Shows the reason under the operand's field, and no reason under any other. False if there is no such
  // field.
  bool refuse(const std::string& operand, const std::string& reason);

 private:
  struct Field {
    std::string operand;
    QLabel* name = nullptr;
    QLineEdit* edit = nullptr;
    QLabel* refusal = nullptr;
  };

  void choose_chapter(int index);
  void add_sides(const lesson::Chapter& chapter, QBoxLayout& row);
  void add_settings(const lesson::Chapter& chapter, QBoxLayout& row);
  void enable_settings();
  void add_operands(const lesson::Chapter& chapter);
  QComboBox* make_base_picker(const lesson::Chapter& chapter);
  void show_operands();
  void changed();

  std::function<void()> on_change_;
  lesson::Outline outline_;
  lesson::Selection selection_;
  QComboBox* chapters_;
  QBoxLayout* first_row_;
  QWidget* pickers_ = nullptr;
  QWidget* operands_ = nullptr;
  QLabel* note_;
  QList<QWidget*> buttons_;
  std::vector<QComboBox*> sides_;
  std::vector<QComboBox*> settings_;
  std::vector<Field> fields_;
  QTimer typing_;
};

}  // namespace mulbench::ui
