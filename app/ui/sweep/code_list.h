// The part of the sweep editor for the user's own files: a row for each, with its function, its options and a
// way to drop it.
#pragma once

#include <span>

#include <QWidget>

#include "engine/user_code.h"

class QLabel;

namespace mulbench::ui {

class CodeList : public QWidget {
  Q_OBJECT

 public:
  explicit CodeList(std::span<const UserCode> code);

  // In the order that Tab visits them.
  [[nodiscard]] const QWidgetList& inputs() const { return inputs_; }
  // Empty to clear it.
  void show_error(const QString& message);

 signals:
  void symbol_edited(size_t index, const QString& symbol);
  void symbol_settled(size_t index);
  void options_asked(size_t index);
  void removed(size_t index);

 private:
  QLayout* make_row(size_t index, const UserCode& code);

  QWidgetList inputs_;
  QLabel* error_;
};

}  // namespace mulbench::ui
