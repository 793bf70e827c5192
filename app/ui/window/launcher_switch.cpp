#include "app/ui/window/launcher_switch.h"

#include <QAction>
#include <QSettings>

#include "app/ui/widgets/text.h"
#include "app/ui/window/launcher_dialog.h"
#include "app/ui/window/main_window.h"

namespace mulbench::ui {
namespace {

constexpr const char* kCommandKey = "launcher/command";
constexpr const char* kWorkerKey = "launcher/worker";

Launcher remembered_launcher() {
  const QSettings settings;
  return {settings.value(kCommandKey).toString().toStdString(),
          settings.value(kWorkerKey).toString().toStdString()};
}

void remember(const Launcher& launcher) {
  QSettings settings;
  settings.setValue(kCommandKey, qt(launcher.command));
  settings.setValue(kWorkerKey, qt(launcher.worker));
}

}  // namespace

LauncherSwitch::LauncherSwitch(const Lab& lab) : store_(lab.store) {
  const Launcher* given = launcher_of(lab.workers);
  offered_ = given != nullptr ? *given : remembered_launcher();
  open(lab.catalog, lab.workers);
  if (given == nullptr && !offered_.command.empty()) {
    ask().try_launcher();
  }
}

LauncherSwitch::~LauncherSwitch() = default;

void LauncherSwitch::open(Catalog catalog, WorkerFactory workers) {
  if (window_) {
    // Closing saves its layout for the new one. Hidden first, it is not the last window that closes.
    window_->hide();
    window_->close();
    window_.reset();
  }
  catalog_ = std::move(catalog);
  window_ = std::make_unique<MainWindow>(Lab{store_, catalog_, std::move(workers)});
  connect(window_->findChild<QAction*>("launcher"), &QAction::triggered, this, [this] { ask(); });
  window_->show();
}

LauncherDialog& LauncherSwitch::ask() {
  auto* dialog = new LauncherDialog(offered_, window_.get());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QDialog::accepted, this, [this, dialog] {
    offered_ = dialog->launcher();
    remember(offered_);
    // Later, since the dialog goes with its window.
    QMetaObject::invokeMethod(
        this, [this, catalog = dialog->catalog()] { open(catalog, workers_of(offered_)); },
        Qt::QueuedConnection);
  });
  dialog->open();
  return *dialog;
}

}  // namespace mulbench::ui
