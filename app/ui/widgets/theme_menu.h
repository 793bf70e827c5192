#pragma once

#include <QMenu>

#include "app/ui/widgets/theme.h"

namespace mulbench::ui {

// The View menu. It applies the theme that was chosen last time, and remembers a new one.
class ThemeMenu : public QMenu {
  Q_OBJECT

 public:
  explicit ThemeMenu(QWidget* parent);

  [[nodiscard]] const Theme& theme() const { return *theme_; }

 signals:
  void changed(const mulbench::ui::Theme& theme);

 private:
  const Theme* theme_ = nullptr;
};

}  // namespace mulbench::ui
