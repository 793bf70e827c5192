#include "app/ui/files/import_flow.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>
#include <QScrollArea>
#include <QSettings>

#include "app/ui/widgets/file_dialog.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

constexpr const char* kImportFolderKey = "import/folder";
constexpr size_t kMostAnswersInSight = 12;
// The style's own ring all but vanishes in the dark theme.
constexpr const char* kAnswerStyle =
    "QRadioButton::indicator { width: 12px; height: 12px; border: 1px solid palette(text); border-radius: "
    "7px; }"
    "QRadioButton::indicator:checked { background: palette(text); }";

// No answer is picked at first, so that Enter cannot accept a guess.
QButtonGroup* add_answers(const Question& question, QBoxLayout& column) {
  auto* answers = new QButtonGroup(column.parentWidget());
  auto* grid = new QGridLayout;
  grid->setHorizontalSpacing(24);
  grid->setColumnStretch(1, 1);
  for (const Question::Answer& answer : question.answers) {
    const auto row = static_cast<int>(answers->buttons().size());
    auto* button = new QRadioButton(button_text(qt(answer.effect)));
    button->setObjectName("answer_" + qt(answer.value));
    button->setAccessibleDescription(qt(answer.label));
    answers->addButton(button, row);
    QLabel* label = make_label(qt(answer.label), "muted");
    label->setWordWrap(false);
    grid->addWidget(button, row, 0);
    grid->addWidget(label, row, 1);
  }
  if (question.answers.size() <= kMostAnswersInSight) {
    column.addLayout(grid);
    return answers;
  }
  auto* scroller = new QScrollArea;
  auto* content = new QWidget;
  content->setLayout(grid);
  scroller->setWidget(content);
  scroller->setWidgetResizable(true);
  scroller->setMinimumWidth(content->sizeHint().width() + 24);
  column.addWidget(scroller);
  return answers;
}

}  // namespace

ImportFlow::ImportFlow(const Lab& lab, QWidget* window) : QObject(window), lab_(lab), window_(window) {}

void ImportFlow::ask_for_files() {
  auto* dialog =
      make_file_dialog(window_, "Import", QSettings().value(kImportFolderKey, QDir::currentPath()).toString(),
                       "Tables and runs (*.csv *.tsv *.txt *.log *.md *.tex *.json *.jsonl);;All files (*)");
  dialog->setFileMode(QFileDialog::ExistingFiles);
  connect(dialog, &QFileDialog::filesSelected, this, [this, dialog](const QStringList& files) {
    QSettings().setValue(kImportFolderKey, dialog->directory().absolutePath());
    import(files);
  });
  dialog->open();
}

void ImportFlow::import(const QStringList& files) {
  if (files.isEmpty()) {
    return;
  }
  std::vector<ImportFile>& batch = queue_.emplace_back();
  for (const QString& file : files) {
    batch.push_back({QFile::encodeName(file).toStdString()});
  }
  if (queue_.size() == 1) {
    start();
  }
}

void ImportFlow::start() {
  thread_ = std::jthread([this, files = queue_.front()] { work(files); });
}

void ImportFlow::work(const std::vector<ImportFile>& files) {
  std::function<void()> then;
  try {
    const auto catalog = [this]() -> const Catalog& { return lab_.catalog; };
    then = [this, outcome = import_files(files, lab_.store, {catalog})] {
      start_next();
      report(outcome);
    };
  } catch (const Ambiguity& doubt) {
    then = [this, question = doubt.question] { ask(question); };
  } catch (const std::exception& error) {
    then = [this, cause = qt(error.what())] {
      start_next();
      emit failed("Nothing was imported: " + cause);
    };
  }
  QMetaObject::invokeMethod(this, std::move(then), Qt::QueuedConnection);
}

void ImportFlow::ask(const Question& question) {
  auto* dialog = new QDialog(window_);
  dialog->setObjectName("import_question");
  dialog->setWindowTitle("Import");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setMinimumWidth(420);
  dialog->setStyleSheet(kAnswerStyle);
  auto* column = new QVBoxLayout(dialog);
  column->setContentsMargins(18, 16, 18, 14);
  column->setSpacing(10);
  const QString name = qt(queue_.front().at(question.file).path.filename().string());
  column->addWidget(make_label(name + ", line " + QString::number(question.line), "heading"));
  column->addWidget(make_label(qt(question.text)));
  QButtonGroup* answers = add_answers(question, *column);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  QPushButton* accept = buttons->addButton("&Import", QDialogButtonBox::AcceptRole);
  accept->setObjectName("import_answered");
  accept->setEnabled(false);
  column->addWidget(buttons);
  buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
  accept->setDefault(true);  // which counts only once the button is in the dialog

  connect(answers, &QButtonGroup::idToggled, accept, [accept] { accept->setEnabled(true); });
  connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  connect(dialog, &QDialog::accepted, this, [this, question, answers] {
    queue_.front().at(question.file).*question.setting = question.answers.at(answers->checkedId()).value;
    start();
  });
  connect(dialog, &QDialog::rejected, this, [this] {
    start_next();
    emit finished("Nothing was imported");
  });
  dialog->open();
}

void ImportFlow::report(const Imported& outcome) {
  int64_t added = 0;
  for (const ImportedRun& run : outcome.runs) {
    added += run.added;
    emit imported(run.id);
  }
  QStringList sentences{added == 0 ? "Nothing was added: these results are here already"
                                   : "Imported " + counted(added, "point")};
  for (const std::string& note : outcome.notes) {
    sentences.push_back(qt(note));
  }
  emit finished(sentences.join(". "));
}

void ImportFlow::start_next() {
  queue_.pop_front();
  if (!queue_.empty()) {
    start();
  }
}

}  // namespace mulbench::ui
