#include "app/ui/inspector/code_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QTabWidget>

#include "app/ui/inspector/source_view.h"
#include "app/ui/widgets/action.h"
#include "app/ui/widgets/code_trust.h"
#include "app/ui/widgets/file_dialog.h"
#include "app/ui/widgets/latest_job.h"
#include "app/ui/widgets/text.h"
#include "engine/files.h"
#include "engine/run/provenance.h"
#include "engine/sweep/own_strategies.h"

namespace mulbench::ui {
namespace {

constexpr size_t kMostShownBytes = 2 << 20;
constexpr int kMostOthers = 1000;

bool is_text(const std::string& content) {
  return content.find('\0') == std::string::npos;
}

std::vector<ProfileRow> profile_in(const RebuiltCode& code) {
  return code.files.contains(kProfileFile) ? parse_profile(code.files.at(kProfileFile))
                                           : std::vector<ProfileRow>();
}

}  // namespace

CodeDialog::CodeDialog(std::shared_ptr<const Run> run, size_t position, std::vector<UserCode> trusted,
                       WorkerFactory workers, QWidget* parent)
    : QDialog(parent),
      run_(std::move(run)),
      position_(position),
      workers_(std::move(workers)),
      state_(make_label("Making the code again…")),
      names_(new QComboBox),
      text_(new SourceView),
      tabs_(new QTabWidget),
      profile_(new ProfileTable("Profile")),
      other_profile_(new ProfileTable("Other profile")),
      others_(new QComboBox),
      other_job_(new LatestJob(this)),
      save_(make_action(this, "save_code", "&Save All…")) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(qt(run_->study.arguments_for(run_->points.at(position).point)));
  resize(1000, 620);
  for (const Axis& axis : run_->study.axes) {
    if (run_->values_of(axis).size() > 1) {
      varying_.insert(axis.name);
    }
  }
  state_->setObjectName("code_state");
  names_->setObjectName("code_file");
  names_->setAccessibleName("File");
  names_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  save_->setEnabled(false);
  auto* code_page = new QWidget;
  auto* code_column = new QVBoxLayout(code_page);
  code_column->addWidget(names_, 0, Qt::AlignLeft);
  code_column->addWidget(text_, 1);
  tabs_->setObjectName("code_tabs");
  tabs_->addTab(code_page, "&Code");
  tabs_->setTabVisible(tabs_->addTab(make_profile_page(), "&Profile"), false);
  auto* top = new QHBoxLayout;
  top->addWidget(state_, 1);
  top->addWidget(button_for(save_, "action"));
  auto* column = new QVBoxLayout(this);
  column->addLayout(top);
  column->addWidget(tabs_, 1);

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
  rebuild(*job, position_, std::move(trusted), [this](const RebuiltCode& code) { show_code(code); });
}

QWidget* CodeDialog::make_profile_page() {
  auto* detail = new QComboBox;
  detail->setObjectName("profile_detail");
  detail->setAccessibleName("Detail");
  detail->addItems({"By function", "By source line", "By instruction"});
  detail->setCurrentIndex(static_cast<int>(Detail::Line));
  others_->setObjectName("profile_other");
  others_->setAccessibleName("Set beside");
  others_->addItem("Set beside another point…");
  for (size_t position = 0; position < run_->points.size() && others_->count() < kMostOthers; ++position) {
    const PointResult& other = run_->points[position];
    if (position != position_ && other.status == Status::Ok && !is_from_a_table(other) &&
        !run_->study.is_timed(other.point)) {
      others_->addItem(name_of(position), qulonglong{position});
    }
  }
  others_->setEnabled(others_->count() > 1);
  other_profile_->hide();

  auto* choices = new QHBoxLayout;
  choices->addWidget(detail);
  choices->addStretch(1);
  choices->addWidget(others_);
  auto* tables = new QHBoxLayout;
  tables->addWidget(profile_, 1);
  tables->addWidget(other_profile_, 1);
  auto* page = new QWidget;
  auto* column = new QVBoxLayout(page);
  column->addLayout(choices);
  column->addLayout(tables, 1);
  connect(detail, &QComboBox::currentIndexChanged, this, [this](int index) {
    profile_->set_detail(static_cast<Detail>(index));
    other_profile_->set_detail(static_cast<Detail>(index));
  });
  connect(others_, &QComboBox::currentIndexChanged, this, &CodeDialog::compare_with);
  connect(profile_, &ProfileTable::line_picked, this, &CodeDialog::show_line);
  connect(other_job_, &LatestJob::failed, this,
          [this](const QString& cause) { other_profile_->show_profile(cause, {}); });
  return page;
}

QString CodeDialog::name_of(size_t position) const {
  const Point& point = run_->points.at(position).point;
  QStringList values;
  for (const Axis& axis : run_->study.axes) {
    if (point.contains(axis.name) && (axis.name == kStrategyAxis || varying_.contains(axis.name))) {
      values << qt((axis.range ? axis.name + '=' : "") + abbreviated(point.at(axis.name)));
    }
  }
  return values.join(" · ");
}

void CodeDialog::rebuild(LatestJob& job, size_t position, std::vector<UserCode> trusted,
                         const std::function<void(const RebuiltCode&)>& show) {
  Run alone{run_->header, run_->study, run_->sweep, {run_->points.at(position)}};
  alone.sweep.code = std::move(trusted);
  job.start([workers = workers_, alone, show](const std::stop_token& stop) {
    return [show, code = rebuild_code(alone, 0, workers, stop)] { show(code); };
  });
}

void CodeDialog::compare_with(int choice) {
  other_job_->cancel();
  other_profile_->setVisible(choice > 0);
  if (choice == 0) {
    return;
  }
  const size_t position = others_->currentData().toULongLong();
  other_profile_->show_profile("Waiting for " + name_of(position) + "…", {});
  with_trust(this, code_of(run_->sweep.code, run_->points.at(position).point),
             [this, position](std::vector<UserCode> trusted) {
               rebuild(*other_job_, position, std::move(trusted), [this, position](const RebuiltCode& code) {
                 other_profile_->show_profile(
                     name_of(position) + (code.is_what_ran == false ? ", as it is today" : ""),
                     profile_in(code));
               });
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
  rows_ = profile_in(code);
  profile_->show_profile(name_of(position_), rows_);
  tabs_->setTabVisible(1, !rows_.empty());
  for (const bool readable : {true, false}) {
    for (const auto& [name, content] : files_) {
      if (is_text(content) == readable && name != kProfileFile && name != kCallgrindFile) {
        names_->addItem(qt(name));
      }
    }
  }
  save_->setEnabled(!files_.empty());
  // It opens at the first leak, or else at the hottest line.
  const auto is_kept = [&](const ProfileRow& row) { return files_.contains(row.file); };
  const auto leak =
      std::ranges::find_if(rows_, [&](const ProfileRow& row) { return !row.leak.empty() && is_kept(row); });
  const std::vector<ProfileEntry> lines = entries_of(rows_, Detail::Line);
  if (leak != rows_.end()) {
    show_line(qt(leak->file), leak->line);
  } else if (const auto hottest = std::ranges::find_if(lines, is_kept, &ProfileEntry::sum);
             hottest != lines.end()) {
    show_line(qt(hottest->sum.file), hottest->is_hot ? hottest->sum.line : 1);
  }
}

void CodeDialog::show_line(const QString& file, int line) {
  if (const int index = names_->findText(file); index >= 0) {
    names_->setCurrentIndex(index);
    tabs_->setCurrentIndex(0);
    text_->go_to_line(line);
  }
}

void CodeDialog::show_file() {
  const std::string name = names_->currentText().toStdString();
  const std::string& content = files_[name];
  if (!is_text(content)) {
    text_->show_text("A binary file of " + counted(std::ssize(content), "byte") + ". Save it to open it.");
    return;
  }
  std::map<int, ProfileEntry> lines;
  for (ProfileEntry& entry : entries_of(rows_, Detail::Line)) {
    if (entry.sum.file == name) {
      lines[entry.sum.line] = entry;
    }
  }
  text_->show_text(qt(std::string_view(content).substr(0, kMostShownBytes)) +
                       (content.size() > kMostShownBytes ? "\n… Save the file to read the rest." : ""),
                   std::move(lines));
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
      make_folder((made / name).parent_path());
      write_file(made / name, content);
    }
    state_->setText("Saved in " + qt(made.string()));
  } catch (const std::exception& error) {
    state_->setText("The code could not be saved: " + qt(error.what()));
  }
}

}  // namespace mulbench::ui
