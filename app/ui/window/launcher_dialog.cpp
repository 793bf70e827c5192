#include "app/ui/window/launcher_dialog.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "app/ui/widgets/latest_job.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {

LauncherDialog::LauncherDialog(const Launcher& shown, QWidget* parent)
    : QDialog(parent),
      launcher_(shown),
      command_(new QLineEdit(qt(shown.command))),
      worker_(new QLineEdit(qt(shown.worker))),
      state_(make_label({})),
      job_(new LatestJob(this)) {
  setWindowTitle("Where Points Run");
  command_->setObjectName("launcher_command");
  command_->setPlaceholderText("None: points run on this machine");
  command_->setClearButtonEnabled(true);
  command_->setMinimumWidth(64 * fontMetrics().averageCharWidth());
  worker_->setObjectName("launcher_worker");
  worker_->setPlaceholderText("Its path there, if that is not the same as here");
  state_->setObjectName("launcher_state");
  state_->setAlignment(Qt::AlignTop);
  state_->setMinimumHeight(4 * fontMetrics().lineSpacing());

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  connect_ = buttons->addButton("&Connect", QDialogButtonBox::AcceptRole);
  QPushButton* here = buttons->addButton("Use &This Machine", QDialogButtonBox::ResetRole);
  here->setObjectName("launcher_none");
  auto* form = new QFormLayout(this);
  form->addRow(
      make_label("A launcher starts the workers, and the studies come from its machine.\n"
                 "It must not ask for a password. For example:\n"
                 "    ssh gpubox\n    srun --ntasks=1 --unbuffered --gres=gpu:1",
                 "muted"));
  form->addRow("&Launcher", command_);
  form->addRow("&Worker", worker_);
  form->addRow(state_);
  form->addRow(buttons);
  connect_->setDefault(true);  // only a button that is in the dialog can be its default

  connect(buttons, &QDialogButtonBox::accepted, this, &LauncherDialog::try_launcher);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(here, &QPushButton::clicked, this, [this] {
    command_->clear();
    try_launcher();
  });
  connect(job_, &LatestJob::failed, this,
          [this](const QString& cause) { show_state("Not connected: " + cause + '.', false); });
}

void LauncherDialog::try_launcher() {
  launcher_.command = command_->text().trimmed().toStdString();
  launcher_.worker = launcher_.command.empty() ? "" : worker_->text().trimmed().toStdString();
  show_state("Waiting for a worker…", true);
  job_->start([this, launcher = launcher_](const std::stop_token& stop) {
    return [this, catalog = load_catalog(workers_of(launcher, stop))] {
      if (catalog.studies.empty()) {
        show_state("The worker there has no study that loads. “mulbench doctor --launcher” says why.", false);
        return;
      }
      catalog_ = catalog;
      accept();
    };
  });
}

void LauncherDialog::done(int result) {
  job_->cancel();
  QDialog::done(result);
}

void LauncherDialog::show_state(const QString& text, bool waiting) {
  state_->setText(text);
  command_->setEnabled(!waiting);
  worker_->setEnabled(!waiting);
  connect_->setEnabled(!waiting);
  if (!waiting) {
    command_->setFocus();
  }
}

}  // namespace mulbench::ui
