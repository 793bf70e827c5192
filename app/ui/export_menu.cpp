#include "app/ui/export_menu.h"

#include <QFileDialog>
#include <QSettings>

#include "app/ui/action.h"
#include "app/ui/chart/picture.h"
#include "app/ui/text.h"
#include "engine/errors.h"
#include "engine/files.h"
#include "engine/run_export.h"

namespace mulbench::ui {
namespace {

constexpr const char* kFolderKey = "export/folder";

}  // namespace

ExportMenu::ExportMenu(QWidget* window)
    : QMenu("&Export", window), dark_(make_action(this, "export_dark", "Pictures on a Dar&k Background")) {
  // Not plain Ctrl+E, which a text field takes for itself on X11.
  add_format("png", "Chart as &PNG…", Qt::CTRL | Qt::SHIFT | Qt::Key_E);
  add_format("svg", "Chart as &SVG…");
  add_format("pdf", "Chart as P&DF…");
  addSeparator();
  add_format("csv", "Values as &CSV…", Qt::CTRL | Qt::SHIFT | Qt::Key_D);
  add_format("json", "Whole Run as &JSON…");
  addSeparator();
  dark_->setCheckable(true);
  addAction(dark_);
  for (QAction* action : actions()) {
    action->setEnabled(false);
  }
}

void ExportMenu::set_subject(std::vector<std::shared_ptr<const Run>> runs, const ChartSpec& spec) {
  runs_ = std::move(runs);
  spec_ = spec;
  for (QAction* action : actions()) {
    action->setEnabled(!runs_.empty());
  }
}

void ExportMenu::set_subject(std::shared_ptr<const Run> run, const ChartSpec& spec) {
  set_subject(std::vector{std::move(run)}, spec);
}

void ExportMenu::add_format(const QString& extension, const QString& text, const QKeySequence& shortcut) {
  QAction* action = make_action(this, "export_" + extension, text, shortcut);
  addAction(action);
  connect(action, &QAction::triggered, this, [this, extension] { ask_for_file(extension); });
}

void ExportMenu::ask_for_file(const QString& extension) {
  const QString folder = QSettings().value(kFolderKey, QDir::currentPath()).toString();
  auto* dialog =
      new QFileDialog(parentWidget(), "Export", folder, extension.toUpper() + " (*." + extension + ')');
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(extension);
  dialog->selectFile(qt(runs_[0]->study.id) + "-run-" + QString::number(runs_[0]->header.id) + '.' +
                     extension);
  connect(dialog, &QFileDialog::fileSelected, this, &ExportMenu::save);
  dialog->open();
}

// The name has the last word on the format, as it does on the command line.
void ExportMenu::save(const QString& file) {
  const QFileInfo info(file);
  const QString extension = info.suffix().toLower();
  const std::filesystem::path path = QFile::encodeName(file).toStdString();
  try {
    if (extension == "csv") {
      write_file(path, to_csv(long_table(*runs_[0])));
    } else if (extension == "json") {
      write_file(path, to_json_document(*runs_[0]));
    } else if (QStringList{"png", "svg", "pdf"}.contains(extension)) {
      export_chart(build_chart(*runs_[0], spec_), spec_, {.dark = dark_->isChecked()}, path);
    } else {
      throw InputError(path.string() + ": the name must end in .png, .svg, .pdf, .csv or .json");
    }
  } catch (const std::exception& error) {
    emit failed("Nothing was exported: " + qt(error.what()));
    return;
  }
  QSettings().setValue(kFolderKey, info.absolutePath());
  emit saved(file);
}

}  // namespace mulbench::ui
