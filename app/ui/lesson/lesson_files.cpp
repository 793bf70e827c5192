#include "app/ui/lesson/lesson_files.h"

#include <QInputDialog>

#include "app/lab/whole_lesson.h"
#include "app/ui/lesson/handout.h"
#include "app/ui/lesson/slides.h"
#include "app/ui/lesson/web_page.h"
#include "app/ui/widgets/action.h"
#include "app/ui/widgets/file_dialog.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {

LessonFiles::LessonFiles(QWidget& window, WorkerFactory workers, Player player)
    : QMenu(&window), workers_(std::move(workers)), player_(std::move(player)) {
  const auto add = [&](const char* name, const char* text, const QKeySequence& keys, auto slot) {
    QAction* action = make_action(this, name, text, keys);
    connect(action, &QAction::triggered, this, slot);
    addAction(action);
    window.addAction(action);
    return action;
  };
  saves_ = {add("slides", "Save the Chapter as &Slides…", QKeySequence::Save, &LessonFiles::save_slides),
            add("web_page", "Save the Lesson as a &Web Page…", {}, &LessonFiles::save_web_page),
            add("handout", "Save a &Handout and Its Key…", {}, &LessonFiles::save_handout),
            add("save_choice", "Save This &Choice…", {}, [this] {
              ask_where("Save the choice", study_ + '-' + show_->chapter.name, "toml",
                        [choice = lesson::SavedChoice{study_, show_->selection}](const Path& file) {
                          lesson::write_choice(file, choice);
                        });
            })};
  add("open_choice", "&Open a Choice…", QKeySequence::Open, &LessonFiles::open_choice);
}

void LessonFiles::set_lesson(const std::string& study, std::shared_ptr<const lesson::Show> show) {
  study_ = study;
  show_ = std::move(show);
  for (QAction* action : saves_) {
    action->setEnabled(show_ != nullptr);
  }
}

void LessonFiles::reporting(const Writer& action) const {
  try {
    action();
  } catch (const std::exception& error) {
    player_.report(qt(error.what()));
  }
}

void LessonFiles::ask_where(const QString& title, const std::string& name, const QString& suffix,
                            const std::function<void(const Path&)>& save) {
  auto* dialog =
      make_file_dialog(parentWidget(), title, {}, QString("%1 (*.%2)").arg(suffix.toUpper(), suffix));
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(suffix);
  dialog->selectFile(qt(name) + '.' + suffix);
  connect(dialog, &QFileDialog::fileSelected, this,
          [this, save](const QString& file) { reporting([&] { save(file.toStdString()); }); });
  dialog->open();
}

void LessonFiles::work(std::function<Writer(const std::stop_token&)> prepare) {
  parentWidget()->setCursor(Qt::BusyCursor);
  jobs_.emplace_back([this, prepare = std::move(prepare)](const std::stop_token& stop) {
    Writer rest;
    try {
      rest = prepare(stop);
    } catch (const std::exception&) {
      rest = [error = std::current_exception()] { std::rethrow_exception(error); };
    }
    const auto finish = [this, rest] {
      reporting(rest);
      parentWidget()->unsetCursor();
    };
    QMetaObject::invokeMethod(this, finish, Qt::QueuedConnection);
  });
}

void LessonFiles::save_slides() {
  ask_where("Save the slides", study_ + '-' + show_->chapter.name, "pdf",
            [this, study = study_, show = show_](const Path& file) {
              if (show->charts.empty()) {
                export_slides({show.get(), 1}, dark, file);
                return;
              }
              work([=, this](const std::stop_token& stop) -> Writer {
                return [=, this, shows = load_chapters(workers_, study, show->selection, false, stop)] {
                  export_slides(shows, dark, file);
                };
              });
            });
}

void LessonFiles::save_web_page() {
  ask_where("Save the web page", study_, "html",
            [this, study = study_, chosen = show_->selection](const Path& file) {
              work([=, this](const std::stop_token& stop) -> Writer {
                return [=, this, shows = load_chapters(workers_, study, chosen, true, stop)] {
                  export_web_page(shows, dark, file);
                };
              });
            });
}

void LessonFiles::save_handout() {
  auto* dialog = new QInputDialog(parentWidget());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Handout");
  dialog->setLabelText("How many students? Each gets a sheet with other numbers.");
  dialog->setIntRange(1, lesson::kMostStudents);
  dialog->setIntValue(30);
  connect(dialog, &QInputDialog::intValueSelected, this, [this, study = study_](int students) {
    ask_where("Save the handout", study + "-exercises", "pdf", [=, this](const Path& file) {
      work([=, this](const std::stop_token& stop) -> Writer {
        WorkerClient worker(workers_);
        const lesson::Channel channel = lesson::channel_to(worker, study, stop);
        const lesson::Outline outline = lesson::ask_outline(channel);
        return [=, sheets = lesson::make_sheets(channel, outline, kDefaultSeed, students)] {
          export_handout(outline.title, sheets, file);
        };
      });
    });
  });
  dialog->open();
}

void LessonFiles::open_choice() {
  auto* dialog = make_file_dialog(parentWidget(), "Open a choice", {}, "TOML (*.toml)");
  dialog->setFileMode(QFileDialog::ExistingFile);
  connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& file) {
    reporting([&] { player_.open(lesson::read_choice(file.toStdString())); });
  });
  dialog->open();
}

}  // namespace mulbench::ui
