// What the window remembers between launches: its place, its splitters and its switches.
#pragma once

#include <QMainWindow>

namespace mulbench::ui {

// Splitters and `switches`, which are checkable, are known by their object names.
void save_layout(const QMainWindow& window, const QList<QAction*>& switches);
void restore_layout(QMainWindow& window, const QList<QAction*>& switches);

}  // namespace mulbench::ui
