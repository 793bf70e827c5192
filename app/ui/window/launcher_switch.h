#pragma once

#include <QObject>

#include "app/lab/lab.h"
#include "app/workers/launcher.h"

namespace mulbench::ui {

class LauncherDialog;
class MainWindow;

// Owns the main window. The window is built from one machine's studies, so a new launcher gets a new window.
class LauncherSwitch : public QObject {
 public:
  // Unless the lab has a launcher, it goes on to connect with the one that was chosen last time.
  explicit LauncherSwitch(const Lab& lab);
  ~LauncherSwitch() override;

  [[nodiscard]] MainWindow& window() const { return *window_; }

 private:
  void open(Catalog catalog, WorkerFactory workers);
  LauncherDialog& ask();

  Store& store_;
  Launcher offered_;
  Catalog catalog_;
  std::unique_ptr<MainWindow> window_;
};

}  // namespace mulbench::ui
