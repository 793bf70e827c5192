#include "app/ui/widgets/theme_menu.h"

#include <QActionGroup>
#include <QSettings>

#include "app/ui/widgets/action.h"

namespace mulbench::ui {
namespace {

constexpr const char* kThemeKey = "window/theme";

struct Option {
  ThemeChoice choice;
  const char* name;
  const char* text;
};

constexpr std::array<Option, 3> kOptions = {{{ThemeChoice::System, "system", "&System Theme"},
                                             {ThemeChoice::Light, "light", "&Light Theme"},
                                             {ThemeChoice::Dark, "dark", "&Dark Theme"}}};

}  // namespace

ThemeMenu::ThemeMenu(QWidget* parent) : QMenu("&View", parent) {
  const QString remembered = QSettings().value(kThemeKey).toString();
  ThemeChoice choice = ThemeChoice::System;
  auto* group = new QActionGroup(this);
  for (const Option& option : kOptions) {
    QAction* action = group->addAction(make_action(this, option.name, option.text));
    action->setCheckable(true);
    addAction(action);
    if (option.choice == ThemeChoice::System || remembered == option.name) {
      action->setChecked(true);
      choice = option.choice;
    }
    connect(action, &QAction::triggered, this, [this, &option] {
      QSettings().setValue(kThemeKey, option.name);
      theme_ = &apply_theme(option.choice);
      emit changed(*theme_);
    });
  }
  theme_ = &apply_theme(choice);
}

}  // namespace mulbench::ui
