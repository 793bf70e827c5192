// A file with its line numbers, and beside each line the cycles that it took. Hot and leaking lines are
// marked.
#pragma once

#include <map>

#include <QPlainTextEdit>

#include "app/ui/inspector/profile_table.h"

namespace mulbench::ui {

class SourceView : public QPlainTextEdit {
 public:
  SourceView();

  // `lines` are by their numbers, from 1.
  void show_text(const QString& text, std::map<int, ProfileEntry> lines = {});
  void go_to_line(int line);

 protected:
  void resizeEvent(QResizeEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void place_margin();
  void paint_margin();

  QWidget* margin_;
  std::map<int, ProfileEntry> lines_;
};

}  // namespace mulbench::ui
