// The part of the sweep editor for one axis: chips for names, a line of text for numbers.
#pragma once

#include <QWidget>

#include "engine/description.h"

class QLabel;

namespace mulbench::ui {

class AxisField : public QWidget {
  Q_OBJECT

 public:
  // The axis must outlive the field.
  static AxisField* create(const Axis& axis);

  [[nodiscard]] const Axis& axis() const { return axis_; }
  // Throws with what the user has to put right.
  [[nodiscard]] virtual std::vector<Value> values() const = 0;
  virtual void set_values(const std::vector<Value>& values) = 0;
  // In the order that Tab visits them.
  [[nodiscard]] virtual QWidgetList inputs() const = 0;
  // Empty to clear it.
  void show_error(const QString& message);

 signals:
  void edited();

 protected:
  explicit AxisField(const Axis& axis);

 private:
  const Axis& axis_;
  QLabel* error_;
};

inline constexpr int kLabelDigits = 16;  // the width of a row's label

// A row with its label at the left, lined up with the others.
QLayout* labelled_row(const QString& label, QWidget* input);

}  // namespace mulbench::ui
