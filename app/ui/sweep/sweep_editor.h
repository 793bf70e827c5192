// A form for a sweep, built from a study's description alone.
#pragma once

#include <QWidget>

#include "engine/sweep/sweep.h"

class QLabel;
class QLineEdit;
class QToolButton;
class QVBoxLayout;

namespace mulbench::ui {

class AxisField;
class CodeList;

class SweepEditor : public QWidget {
  Q_OBJECT

 public:
  explicit SweepEditor(QWidget* parent = nullptr);

  // The study must outlive the editor.
  void edit(const StudyDescription& study, const Sweep& sweep);
  // The user's code stays.
  void reset_to_defaults();
  // Under the rows of the user's code, until the next edit(). Empty to clear it.
  void show_code_error(const QString& message);
  // Null if the sweep has no code.
  [[nodiscard]] QWidget* code_list() const;

  // Empty while the form has an error.
  [[nodiscard]] const std::optional<Sweep>& sweep() const { return sweep_; }
  // What the form has, without the axes that are in error.
  [[nodiscard]] const Sweep& draft() const { return draft_; }
  // The number of points, or why there is no sweep.
  [[nodiscard]] const QString& verdict() const { return verdict_; }

 signals:
  void changed();
  void symbol_settled(size_t code_index);
  void options_asked(size_t code_index);

 private:
  void build_fields();
  void build_code_list();
  void remove_code(size_t index);
  void read_form();
  bool read_axes(Sweep& sweep);
  bool read_seed(Sweep& sweep);
  bool read_counts(Sweep& sweep);

  const StudyDescription* study_ = nullptr;
  StudyDescription offered_;  // the study, with the user's code among its strategies
  Sweep draft_;
  std::optional<Sweep> sweep_;
  QString verdict_;
  QToolButton* reset_;
  QVBoxLayout* field_column_;
  std::vector<AxisField*> fields_;
  std::map<const AxisField*, std::vector<Value>> shown_defaults_;
  CodeList* code_list_ = nullptr;
  QLineEdit* seed_;
  QLabel* seed_error_;
  // A number of the sweep that may be left empty.
  struct Count {
    int64_t Sweep::* value;
    int64_t least;
    int64_t most;
    QLineEdit* field = nullptr;
    QLabel* error = nullptr;
  };
  std::vector<Count> counts_;
};

}  // namespace mulbench::ui
