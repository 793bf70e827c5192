#include "app/ui/files/sweep_files.h"

#include <QSettings>

#include "app/ui/sweep/study_panel.h"
#include "app/ui/widgets/code_trust.h"
#include "app/ui/widgets/file_dialog.h"
#include "app/ui/widgets/latest_job.h"
#include "app/ui/widgets/text.h"
#include "engine/client/sketch.h"
#include "engine/client/sweep_file.h"
#include "engine/support/lists.h"
#include "engine/sweep/own_strategies.h"

namespace mulbench::ui {
namespace {

constexpr const char* kSweepFolderKey = "sweeps/folder";
constexpr const char* kSweepFilter = "Sweeps (*.toml)";

std::filesystem::path path_of(const QString& file) {
  return QFile::encodeName(file).toStdString();
}

QString sentences(const std::vector<std::string>& notes) {
  return notes.empty() ? QString() : qt(". " + joined(notes, " "));
}

}  // namespace

SweepFiles::SweepFiles(Lab lab, StudyPanel* studies, QWidget* window)
    : QObject(window),
      lab_(std::move(lab)),
      studies_(studies),
      window_(window),
      sketching_(new LatestJob(this)) {
  connect(sketching_, &LatestJob::failed, this,
          [this](const QString& cause) { emit failed("No sketch was written: " + cause); });
}

QFileDialog* SweepFiles::make_dialog(const QString& title, const QString& filter) {
  auto* dialog = make_file_dialog(window_, title,
                                  QSettings().value(kSweepFolderKey, QDir::currentPath()).toString(), filter);
  dialog->setFileMode(QFileDialog::ExistingFile);
  connect(dialog, &QFileDialog::fileSelected, this,
          [](const QString& file) { QSettings().setValue(kSweepFolderKey, QFileInfo(file).absolutePath()); });
  return dialog;
}

void SweepFiles::ask_to_open_sweep() {
  QFileDialog* dialog = make_dialog("Open a Sweep", kSweepFilter);
  connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& file) {
    if (!open(file)) {
      emit failed(file + " is not a sweep: its name must end in .toml");
    }
  });
  dialog->open();
}

void SweepFiles::ask_to_add_code() {
  QStringList patterns;
  for (const StudyDescription& study : lab_.catalog.studies) {
    for (const std::string& suffix : study.code_suffixes) {
      patterns << '*' + qt(suffix);
    }
  }
  patterns.removeDuplicates();
  QFileDialog* dialog = make_dialog("Add Your Own Code", "Code (" + patterns.join(' ') + ')');
  connect(dialog, &QFileDialog::fileSelected, this, [this, patterns](const QString& file) {
    if (!open(file)) {
      emit failed("No study takes " + file + ". They take " + patterns.join(", "));
    }
  });
  dialog->open();
}

void SweepFiles::ask_to_save_sweep() {
  const std::optional<Sweep> sweep = studies_->sweep();
  if (!sweep) {
    return;
  }
  QFileDialog* dialog = make_dialog("Save the Sweep", kSweepFilter);
  dialog->setFileMode(QFileDialog::AnyFile);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix("toml");
  dialog->selectFile(qt(sweep->study) + ".toml");
  connect(dialog, &QFileDialog::fileSelected, this, [this, sweep](const QString& file) {
    try {
      emit saved("Saved " + file + sentences(write_sweep_file(path_of(file), *sweep)));
    } catch (const std::exception& error) {
      emit failed("The sweep was not saved: " + qt(error.what()));
    }
  });
  dialog->open();
}

void SweepFiles::ask_to_save_sketch(const Sweep& sweep, const Point& point) {
  with_trust(window_, code_of(sweep.code, point),
             [this, point, trusted = sweep](std::vector<UserCode> code) mutable {
               trusted.code = std::move(code);
               ask_for_sketch_folder(trusted, point);
             });
}

void SweepFiles::ask_for_sketch_folder(const Sweep& sweep, const Point& point) {
  QFileDialog* dialog = make_dialog("Name the Sketch’s Folder", {});
  dialog->setFileMode(QFileDialog::AnyFile);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->selectFile("MulbenchSketch");
  connect(dialog, &QFileDialog::fileSelected, this, [this, sweep, point](const QString& folder) {
    sketching_->start([this, workers = lab_.workers, sweep, point, folder](const std::stop_token&) {
      return [this, sketch = write_sketch(workers, sweep, point, path_of(folder))] {
        emit saved("Saved " + qt(sketch.file.string()) + ". Upload it, and import what it prints" +
                   sentences(sketch.notes));
      };
    });
  });
  dialog->open();
}

bool SweepFiles::open(const QString& file) {
  const QString name = QFileInfo(file).fileName();
  try {
    if (file.endsWith(".toml", Qt::CaseInsensitive)) {
      studies_->load_sweep(read_sweep_file(path_of(file), lab_.catalog));
      emit opened("Opened " + name + ". Run measures it.");
    } else if (studies_->add_code(file)) {
      emit opened("Added " + name + " to the sweep. Run checks and measures it.");
    } else {
      return false;
    }
  } catch (const std::exception& error) {
    emit failed(qt(error.what()));
  }
  return true;
}

}  // namespace mulbench::ui
