#pragma once

#include <QAction>
#include <QToolButton>

namespace mulbench::ui {

// `name` is the object name, and the tooltip is `hint` with the shortcut after it.
inline QAction* make_action(QObject* owner, const QString& name, const QString& text,
                            const QKeySequence& shortcut = {}, const QString& hint = {}) {
  auto* action = new QAction(text, owner);
  action->setObjectName(name);
  action->setShortcut(shortcut);
  if (!hint.isEmpty()) {
    action->setToolTip(hint + " (" + shortcut.toString(QKeySequence::NativeText) + ')');
  }
  return action;
}

// `role` picks its look in the style sheet.
inline QToolButton* button_for(QAction* action, const char* role) {
  auto* button = new QToolButton;
  button->setObjectName(action->objectName());
  button->setProperty("role", role);
  button->setDefaultAction(action);
  return button;
}

}  // namespace mulbench::ui
