#include "app/ui/files/export_menu.h"

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QSettings>

#include "app/lab/text_export.h"
#include "app/ui/chart/picture.h"
#include "app/ui/widgets/action.h"
#include "app/ui/widgets/file_dialog.h"
#include "app/ui/widgets/text.h"
#include "engine/errors.h"
#include "engine/files.h"
#include "engine/report/html.h"
#include "engine/sweep/code_reader.h"

namespace mulbench::ui {
namespace {

constexpr const char* kExportFolderKey = "export/folder";

QMimeData* plain_text(const std::string& text) {
  auto* content = new QMimeData;
  content->setText(qt(text));
  return content;
}

}  // namespace

ExportMenu::ExportMenu(QWidget* window) : QMenu("&Export", window) {
  // Not plain Ctrl+E, which a text field takes for itself on X11.
  add_format("png", "Chart as &PNG…", Qt::CTRL | Qt::SHIFT | Qt::Key_E);
  add_format("svg", "Chart as &SVG…");
  add_format("pdf", "Chart as P&DF…");
  add_format("tikz", "Chart &for pgfplots…");
  addSeparator();
  size_ =
      add_choice("size", "Picture Si&ze",
                 {{"screen", "&Screen", static_cast<int>(PictureSize::Screen)},
                  {"single", "&One Column of a Paper (3.5 in)", static_cast<int>(PictureSize::SingleColumn)},
                  {"double", "&Two Columns (7.16 in)", static_cast<int>(PictureSize::DoubleColumn)}},
                 static_cast<int>(PictureOptions().size));
  resolution_ = add_choice("dpi", "PNG Resoluti&on",
                           {{"96", "&96 dpi", 96},
                            {"144", "&144 dpi, for Slides", 144},
                            {"300", "&300 dpi, for Print", 300},
                            {"600", "&600 dpi", 600}},
                           PictureOptions().dpi);
  grey_ = add_switch("grey", "&Greyscale", false);
  dark_ = add_switch("dark", "Dar&k Background", false);
  notes_ = add_switch("notes", "&Notes under the Chart", true);
  addSeparator();
  add_format("tex", "Table as &LaTeX…", Qt::CTRL | Qt::SHIFT | Qt::Key_L);
  add_format("md", "Table as &Markdown…");
  add_format("bib", "Papers as &BibTeX…");
  add_format("html", "&Report as HTML…");
  add_format("csv", "Values as &CSV…", Qt::CTRL | Qt::SHIFT | Qt::Key_D);
  add_format("json", "Whole Run as &JSON…");
  add_format("json", "JSON with Yo&ur Source Code…", {}, Source::Included);
  addSeparator();
  add_copy("chart", "Copy C&hart", "Copied the chart", &ExportMenu::chart_to_copy,
           Qt::CTRL | Qt::SHIFT | Qt::Key_C);
  add_copy("table", "Copy &Table", "Copied the chart's table", &ExportMenu::table_to_copy,
           Qt::CTRL | Qt::SHIFT | Qt::Key_T);
  add_copy("tex", "Copy Table as LaTe&X", "Copied the chart's table as LaTeX", &ExportMenu::latex_to_copy);
  add_copy("md", "Copy Table as Markdo&wn", "Copied the chart's table as Markdown",
           &ExportMenu::markdown_to_copy);
  set_subject(runs_, {});
}

void ExportMenu::set_subject(std::vector<std::shared_ptr<const Run>> runs, const ChartSpec& spec) {
  runs_ = std::move(runs);
  std::erase(runs_, nullptr);
  spec_ = spec;
  for (QAction* action : exports_) {
    action->setEnabled(!runs_.empty());
  }
}

void ExportMenu::set_subject(std::shared_ptr<const Run> run, const ChartSpec& spec) {
  set_subject(std::vector{std::move(run)}, spec);
}

void ExportMenu::add_format(const QString& extension, const QString& text, const QKeySequence& shortcut,
                            Source source) {
  QAction* action = exports_.emplace_back(
      make_action(this, "export_" + (source == Source::Included ? "source" : extension), text, shortcut));
  addAction(action);
  connect(action, &QAction::triggered, this, [this, extension, source] { ask_for_file(extension, source); });
}

void ExportMenu::add_copy(const QString& name, const QString& text, const QString& message,
                          QMimeData* (ExportMenu::*make)() const, const QKeySequence& shortcut) {
  QAction* action = exports_.emplace_back(make_action(this, "export_copy_" + name, text, shortcut));
  addAction(action);
  connect(action, &QAction::triggered, this, [this, make, message] {
    try {
      QGuiApplication::clipboard()->setMimeData((this->*make)());
      emit copied(message);
    } catch (const std::exception& error) {
      emit failed("Nothing was copied: " + qt(error.what()));
    }
  });
}

QActionGroup* ExportMenu::add_choice(const QString& name, const QString& title,
                                     const std::vector<Option>& options, int usual) {
  const QString key = "export/" + name;
  const QString remembered = QSettings().value(key).toString();
  QMenu* menu = addMenu(title);
  auto* group = new QActionGroup(this);
  for (const Option& option : options) {
    QAction* action = group->addAction(make_action(this, "export_" + name + '_' + option.name, option.text));
    action->setCheckable(true);
    action->setData(option.value);
    if (option.name == remembered || (option.value == usual && group->checkedAction() == nullptr)) {
      action->setChecked(true);
    }
    menu->addAction(action);
    connect(action, &QAction::triggered, this, [key, option] { QSettings().setValue(key, option.name); });
  }
  return group;
}

QAction* ExportMenu::add_switch(const QString& name, const QString& text, bool usual) {
  const QString key = "export/" + name;
  QAction* action = make_action(this, "export_" + name, text);
  action->setCheckable(true);
  action->setChecked(QSettings().value(key, usual).toBool());
  addAction(action);
  connect(action, &QAction::toggled, this, [key](bool on) { QSettings().setValue(key, on); });
  return action;
}

ExportMenu::Subject ExportMenu::subject(Source source) const {
  if (runs_.empty()) {  // they can go while the file dialog is open
    throw InputError("no run is shown");
  }
  Subject shown;
  shown.copies.reserve(runs_.size());
  for (const std::shared_ptr<const Run>& run : runs_) {
    shown.runs.push_back(&shown.copies.emplace_back(for_export(*run, source)));
  }
  return shown;
}

PictureOptions ExportMenu::picture_options() const {
  return {.dark = dark_->isChecked(),
          .dpi = resolution_->checkedAction()->data().toInt(),
          .grey = grey_->isChecked(),
          .size = static_cast<PictureSize>(size_->checkedAction()->data().toInt()),
          .notes = notes_->isChecked()};
}

ChartData ExportMenu::drawable_chart(const Subject& shown) const {
  ChartData chart = build_chart(shown.runs, spec_);
  if (chart.series.empty()) {
    throw InputError("the chart is empty");
  }
  return chart;
}

Summary ExportMenu::summary() const {
  const Subject shown = subject();
  return summarise_chart(shown.runs, drawable_chart(shown), spec_);
}

QMimeData* ExportMenu::chart_to_copy() const {
  const QImage image = chart_image(drawable_chart(subject()), spec_, picture_options());
  auto* content = new QMimeData;
  content->setImageData(image);
  return content;
}

// A spreadsheet takes the text, and a word processor the HTML.
QMimeData* ExportMenu::table_to_copy() const {
  const Table table = to_table(summary());
  QMimeData* content = plain_text(to_csv(table, '\t'));
  content->setHtml(qt(html::to_paste(table).source));
  return content;
}

QMimeData* ExportMenu::latex_to_copy() const {
  return plain_text(to_latex_floats(summary()));
}

QMimeData* ExportMenu::markdown_to_copy() const {
  return plain_text(to_markdown(summary()));
}

void ExportMenu::ask_for_file(const QString& extension, Source source) {
  const QString folder = QSettings().value(kExportFolderKey, QDir::currentPath()).toString();
  const Run& run = *runs_.front();
  auto* dialog =
      make_file_dialog(parentWidget(), "Export", folder, extension.toUpper() + " (*." + extension + ')');
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(extension);
  dialog->selectFile(qt(run.study.id) + "-run-" + QString::number(run.header.id) + '.' + extension);
  connect(dialog, &QFileDialog::fileSelected, this,
          [this, source](const QString& file) { save(file, source); });
  dialog->open();
}

// The name has the last word on the format, as it does on the command line.
void ExportMenu::save(const QString& file, Source source) {
  const std::filesystem::path path = QFile::encodeName(file).toStdString();
  try {
    const Subject shown = subject(source);
    for (const std::shared_ptr<const Run>& run : runs_) {
      check_may_write(path, files_of(run->sweep.code));
    }
    if (kind_of_export(path) == FileKind::Picture) {
      export_chart(drawable_chart(shown), spec_, picture_options(), path);
    } else {
      write_file(path, exported_text(path, shown.runs, spec_, export_chart, grey_->isChecked()));
    }
  } catch (const std::exception& error) {
    emit failed("Nothing was exported: " + qt(error.what()));
    return;
  }
  QSettings().setValue(kExportFolderKey, QFileInfo(file).absolutePath());
  emit saved(file);
}

}  // namespace mulbench::ui
