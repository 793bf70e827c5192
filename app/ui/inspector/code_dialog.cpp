#include "app/ui/inspector/code_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFontDatabase>
#include <QLabel>
#include <QPlainTextEdit>

#include "app/ui/widgets/action.h"
#include "app/ui/widgets/file_dialog.h"
#include "app/ui/widgets/latest_job.h"
#include "app/ui/widgets/text.h"
#include "engine/files.h"

namespace mulbench::ui {
namespace {

constexpr size_t kMostShownBytes = 2 << 20;

bool is_text(const std::string& content) {
  return content.find('\0') == std::string::npos;
}

}  // namespace

CodeDialog::CodeDialog(const Run& run, size_t position, const WorkerFactory& workers, QWidget* parent)
    : QDialog(parent),
      state_(make_label("Making the code again…")),
      names_(new QComboBox),
      text_(new QPlainTextEdit),
      save_(make_action(this, "save_code", "&Save All…")) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(qt(run.study.arguments_for(run.points.at(position).point)));
  resize(760, 600);
  state_->setObjectName("code_state");
  names_->setAccessibleName("File");
  names_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  text_->setObjectName("code");
  text_->setReadOnly(true);
  text_->setTabChangesFocus(true);
  text_->setLineWrapMode(QPlainTextEdit::NoWrap);
  text_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  save_->setEnabled(false);
  auto* top = new QHBoxLayout;
  top->addWidget(state_, 1);
  top->addWidget(names_);
  top->addWidget(button_for(save_, "action"));
  auto* column = new QVBoxLayout(this);
  column->addLayout(top);
  column->addWidget(text_, 1);

  connect(names_, &QComboBox::currentIndexChanged, this, &CodeDialog::show_file);
  connect(save_, &QAction::triggered, this, [this] {
    auto* dialog = make_file_dialog(this, "Save the Code in a Folder");
    dialog->setFileMode(QFileDialog::Directory);
    connect(dialog, &QFileDialog::fileSelected, this, &CodeDialog::save_files);
    dialog->open();
  });
  auto* job = new LatestJob(this);
  connect(job, &LatestJob::failed, this,
          [this](const QString& cause) { state_->setText("The code could not be made again: " + cause); });
  job->start([this, workers, alone = Run{run.header, run.study, run.sweep, {run.points.at(position)}}](
                 const std::stop_token& stop) {
    return [this, code = rebuild_code(alone, 0, workers, stop)] { show_code(code); };
  });
}

void CodeDialog::show_code(const RebuiltCode& code) {
  files_ = code.files;
  if (files_.empty()) {
    state_->setText(
        "This strategy is compiled into its plugin, so there is no listing. The point’s "
        "environment names the compiler and the code’s hash.");
  } else if (!code.is_what_ran) {
    state_->setText("This is today’s code for the point. No hash was stored to check it against.");
  } else {
    state_->setText(*code.is_what_ran ? "This is the code that ran: its hash is the stored one."
                                      : "This is today’s code. It has changed since the point ran.");
  }
  for (const bool readable : {true, false}) {
    for (const auto& [name, content] : files_) {
      if (is_text(content) == readable) {
        names_->addItem(qt(name));
      }
    }
  }
  save_->setEnabled(!files_.empty());
}

void CodeDialog::show_file() {
  const std::string& content = files_[names_->currentText().toStdString()];
  if (!is_text(content)) {
    text_->setPlainText("A binary file of " + counted(std::ssize(content), "byte") + ". Save it to open it.");
    return;
  }
  text_->setPlainText(qt(std::string_view(content).substr(0, kMostShownBytes)) +
                      (content.size() > kMostShownBytes ? "\n… Save the file to read the rest." : ""));
}

// Into a new subfolder, since the user's own source may have one of these names.
void CodeDialog::save_files(const QString& folder) {
  const std::filesystem::path parent = QFile::encodeName(folder).toStdString();
  try {
    std::filesystem::path made = parent / "mulbench-code";
    for (int number = 2; !std::filesystem::create_directory(made); ++number) {
      made = parent / ("mulbench-code-" + std::to_string(number));
    }
    for (const auto& [name, content] : files_) {
      write_file(made / name, content);
    }
    state_->setText("Saved in " + qt(made.string()));
  } catch (const std::exception& error) {
    state_->setText("The code could not be saved: " + qt(error.what()));
  }
}

}  // namespace mulbench::ui
