#include "app/ui/sweep/code_options_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

#include "app/ui/widgets/file_dialog.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

std::vector<std::string> items_in(const QPlainTextEdit& list) {
  std::vector<std::string> items;
  for (const QString& line : list.toPlainText().split('\n')) {
    if (!line.trimmed().isEmpty()) {
      items.push_back(line.trimmed().toStdString());
    }
  }
  return items;
}

}  // namespace

CodeOptionsDialog::CodeOptionsDialog(const UserCode& code,
                                     const std::function<void(const CodeOptions&)>& apply, QWidget* parent)
    : QDialog(parent), folder_(QFileInfo(qt(code.path)).absolutePath()), form_(new QFormLayout) {
  setAttribute(Qt::WA_DeleteOnClose);
  setObjectName("code_options");
  setWindowTitle("Options for " + qt(code.file_name));
  const CodeOptions& given = code.options;
  QPlainTextEdit* defines = add_list("defines", "&Macros", "NAME or NAME=VALUE", given.defines, Browse::No);
  QPlainTextEdit* folders =
      add_list("include_folders", "&Include folders", "include", given.include_folders, Browse::Folders);
  QPlainTextEdit* links = add_list("links", "&Linked files", "src/rows.c", given.links, Browse::Files);
  auto* level = new QComboBox;
  level->setObjectName("optimisation");
  level->addItem("Usual: -Os on an AVR, -O2 on the CPU", "");
  for (const QString name : {"0", "1", "2", "3", "s", "g"}) {
    level->addItem("-O" + name, name);
  }
  level->setCurrentIndex(level->findData(qt(given.optimisation)));
  form_->addRow("&Optimisation", level);
  auto* arguments = new QLineEdit(qt(given.arguments));
  arguments->setObjectName("arguments");
  arguments->setPlaceholderText("result, a, b, bytes");
  form_->addRow("&Arguments", arguments);
  form_->addRow("",
                make_label("In order, from result, a, b, modulus, inverse, bytes, words and bits.", "muted"));

  QLabel* error = make_label({}, "error");
  error->setObjectName("options error");
  error->hide();
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  buttons->button(QDialogButtonBox::Ok)->setObjectName("apply_options");
  auto* column = new QVBoxLayout(this);
  column->addWidget(make_label(
      "Give one entry on each line. Paths start from the folder of " + qt(code.file_name) + '.', "muted"));
  column->addLayout(form_);
  column->addWidget(error);
  column->addWidget(buttons);
  resize(72 * fontMetrics().horizontalAdvance('0'), sizeHint().height());

  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons, &QDialogButtonBox::accepted, this, [=, this] {
    try {
      apply({items_in(*defines), items_in(*folders), items_in(*links),
             level->currentData().toString().toStdString(), arguments->text().trimmed().toStdString()});
      accept();
    } catch (const std::exception& cause) {
      error->setText(qt(cause.what()));
      error->show();
    }
  });
}

QPlainTextEdit* CodeOptionsDialog::add_list(const QString& name, const QString& label, const QString& example,
                                            const std::vector<std::string>& items, Browse browse) {
  auto* list = new QPlainTextEdit;
  list->setObjectName(name);
  list->setPlaceholderText(example);
  list->setTabChangesFocus(true);
  list->setFixedHeight(5 * fontMetrics().height());
  for (const std::string& item : items) {
    list->appendPlainText(qt(item));
  }
  auto* row = new QHBoxLayout;
  row->addWidget(list, 1);
  if (browse != Browse::No) {
    auto* add = new QPushButton("Add…");
    add->setAutoDefault(false);
    row->addWidget(add, 0, Qt::AlignTop);
    connect(add, &QPushButton::clicked, this, [=, this] {
      QFileDialog* dialog =
          make_file_dialog(this, browse == Browse::Files ? "Add Files" : "Add a Folder", folder_);
      dialog->setFileMode(browse == Browse::Files ? QFileDialog::ExistingFiles : QFileDialog::Directory);
      connect(dialog, &QFileDialog::filesSelected, this, [this, list](const QStringList& paths) {
        for (const QString& path : paths) {
          list->appendPlainText(QDir(folder_).relativeFilePath(path));
        }
      });
      dialog->open();
    });
  }
  auto* caption = new QLabel(label);
  caption->setBuddy(list);
  form_->addRow(caption, row);
  return list;
}

}  // namespace mulbench::ui
