#pragma once

#include <QDialog>

#include "app/workers/launcher.h"
#include "engine/client/catalog.h"

class QLabel;
class QLineEdit;
class QPushButton;

namespace mulbench::ui {

class LatestJob;

// Asks where points are to run, and is accepted only once a worker there has described its studies.
class LauncherDialog : public QDialog {
 public:
  LauncherDialog(const Launcher& shown, QWidget* parent);

  // As the Connect button does.
  void try_launcher();
  void done(int result) override;

  // Both hold once it is accepted.
  [[nodiscard]] const Launcher& launcher() const { return launcher_; }
  [[nodiscard]] const Catalog& catalog() const { return catalog_; }

 private:
  void show_state(const QString& text, bool waiting);

  Launcher launcher_;
  Catalog catalog_;
  QLineEdit* command_;
  QLineEdit* worker_;
  QLabel* state_;
  QPushButton* connect_ = nullptr;
  LatestJob* job_;
};

}  // namespace mulbench::ui
