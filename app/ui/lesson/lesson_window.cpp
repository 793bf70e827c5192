#include "app/ui/lesson/lesson_window.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFile>
#include <QKeyEvent>
#include <QPainter>
#include <QScreen>
#include <QTextBrowser>

#include "app/lab/lab.h"
#include "app/ui/lesson/choice_bar.h"
#include "app/ui/lesson/lesson_files.h"
#include "app/ui/lesson/scene.h"
#include "app/ui/lesson/transport.h"
#include "app/ui/widgets/action.h"
#include "app/ui/widgets/error_banner.h"
#include "app/ui/widgets/manual_window.h"
#include "app/ui/widgets/text.h"
#include "app/ui/widgets/theme_menu.h"

namespace mulbench::ui {

class LessonWindow::Stage : public QWidget {
 public:
  explicit Stage(const LessonWindow& window) : window_(window) {
    setObjectName("stage");
    setAccessibleName("Lesson");
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(640, 320);
  }

  // A screen reader gets the captions.
  void refresh() {
    QStringList captions;
    if (const lesson::Show* show = window_.show_.get()) {
      const lesson::Frame& frame = show->frames.at(window_.frame());
      for (size_t side = 0; frame.page.empty() && side < show->sides.size(); ++side) {
        captions << qt(show->sides[side].trace().steps[frame.steps[side]].caption);
      }
      for (const auto& [heading, text] : frame.page) {
        captions << qt(heading) << qt(text);
      }
      captions << qt(frame.question.heading) << qt(frame.question.text);
    }
    captions.removeAll(QString());
    setAccessibleDescription(captions.join('\n'));
    update();
  }

  bool stale = false;  // what is drawn is not what the controls say

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    const Theme& theme = *window_.theme_;
    if (!window_.show_) {
      painter.setPen(theme.muted);
      painter.drawText(rect(), Qt::AlignCenter, window_.loading() ? "Running the kernels…" : "");
      return;
    }
    paint_scene(painter, size(), *window_.show_, window_.frame(), theme);
    if (window_.isFullScreen()) {
      const qreal done = (window_.frame() + 1.0) / (window_.show_->last_frame() + 1);
      painter.fillRect(QRectF(0, height() - 3, width() * done, 3), theme.accent);
    }
    if (stale) {
      QColor veil = theme.window;
      veil.setAlpha(170);
      painter.fillRect(rect(), veil);
    }
  }

 private:
  const LessonWindow& window_;
};

LessonWindow::LessonWindow(const Lab& lab, const Theme& theme, QWidget* parent)
    : LessonWindow(lab.workers, theme, parent) {}

LessonWindow::LessonWindow(WorkerFactory workers, const Theme& theme, QWidget* parent)
    : QWidget(parent, Qt::Window),
      theme_(&theme),
      banner_(new ErrorBanner),
      stage_(new Stage(*this)),
      transport_(new Transport(
          *this, [this] { stage_->refresh(); }, [this](int way) { turn_chapter(way); })),
      files_(new LessonFiles(
          *this, workers,
          {[this](const lesson::SavedChoice& choice) { open_selection(choice.study, choice.selection); },
           [this](const QString& error) { banner_->report(error); }})),
      loader_(std::move(workers), [this](const LoadedLesson& loaded) { take(loaded); }) {
  QAction* present = make_action(this, "present", "Present", Qt::Key_F5, "Fill the screen, until Esc");
  present->setShortcuts({Qt::Key_F5, Qt::Key_F11, Qt::SHIFT | Qt::Key_F5});
  QAction* close = make_action(this, "close", "Close", QKeySequence::Close);
  QAction* glossary = make_action(this, "glossary", "Glossary", Qt::Key_G, "What the lesson's terms mean");
  QAction* manual = make_action(this, "manual", "Manual", Qt::Key_F1);
  addActions({present, close, glossary, manual});
  connect(glossary, &QAction::triggered, this, &LessonWindow::show_glossary);
  connect(manual, &QAction::triggered, this, &LessonWindow::show_manual);
  QToolButton* files = button_for(make_action(this, "files", "File"), "action");
  files->setMenu(files_);
  files->setStyleSheet("QToolButton::menu-indicator { image: none; }");
  files->setPopupMode(QToolButton::InstantPopup);
  connect(present, &QAction::triggered, this,
          [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
  connect(close, &QAction::triggered, this, &QWidget::close);
  choices_ = new ChoiceBar([this] { reload(); },
                           {button_for(glossary, "action"), files, button_for(present, "primary")});

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(choices_);
  auto* inset = new QHBoxLayout;
  inset->setContentsMargins(12, 0, 12, 0);
  inset->addWidget(banner_);
  column->addLayout(inset);
  column->addWidget(stage_, 1);
  column->addWidget(transport_);
  resize(QSize(1280, 780).boundedTo(screen()->availableSize() - QSize(0, 32)));
  set_theme(theme);
}

void LessonWindow::open(const std::string& study, const Point& point) {
  start(study, [point](const lesson::Outline& outline) { return lesson::nearest_selection(outline, point); });
}

void LessonWindow::open_selection(const std::string& study, const lesson::Selection& selection) {
  start(study, [selection](const lesson::Outline& outline) { return lesson::offered(outline, selection); });
}

void LessonWindow::set_theme(const Theme& theme) {
  theme_ = &theme;
  transport_->set_theme(theme);
  files_->dark = theme.surface == dark_theme().surface;
  stage_->update();
}

int LessonWindow::frame() const {
  return transport_->frame();
}

void LessonWindow::start(const std::string& study, LessonLoader::Chooser choose) {
  study_ = study;
  opening_ = true;
  from_the_end_ = false;
  loader_.load(study, std::move(choose));
  show_ = nullptr;
  transport_->set_show(nullptr, 0);
  files_->set_lesson(study, nullptr);
  choices_->clear();
  banner_->hide();
  stage_->refresh();
  stage_->setFocus();
  setWindowTitle("Lesson");
  show();
  raise();
  activateWindow();
}

void LessonWindow::reload() {
  loader_.load(study_, [selection = choices_->selection()](const lesson::Outline&) { return selection; });
}

void LessonWindow::take(const LoadedLesson& loaded) {
  if (std::exchange(opening_, false) && loaded.outline) {
    choices_->set_lesson(*loaded.outline, loaded.selection);
    setWindowTitle(qt(loaded.outline->title));
  }
  banner_->hide();
  const bool at_field = choices_->refuse(loaded.refused_operand, loaded.error);
  if (!loaded.show && (!at_field || isFullScreen())) {
    banner_->report(qt(loaded.refused_operand + ' ' + loaded.error).trimmed());
  }
  if (loaded.show) {
    // New operands leave the lesson where it was, so that their effect can be seen.
    const bool same_chapter = show_ && show_->chapter.name == loaded.show->chapter.name;
    const bool at_end = same_chapter ? frame() == show_->last_frame() : from_the_end_;
    const bool same_steps = same_chapter && show_->last_frame() == loaded.show->last_frame();
    const int place = at_end ? loaded.show->last_frame() : same_steps ? frame() : 0;
    const bool goes_on = same_steps && transport_->playing();
    show_ = loaded.show;
    transport_->set_show(show_, place);
    transport_->set_playing(goes_on);
  }
  from_the_end_ = false;
  files_->set_lesson(study_, loaded.show);
  stage_->stale = !loaded.show;
  stage_->refresh();
}

// So that a clicker alone can give the whole lesson.
void LessonWindow::turn_chapter(int direction) {
  if (!loading() && choices_->turn_chapter(direction)) {
    from_the_end_ = direction < 0;
  }
}

void LessonWindow::show_glossary() {
  QString html;
  for (const auto& [term, meaning] : show_ ? show_->glossary : std::vector<lesson::Section>()) {
    html += QString("<p><b>%1</b><br>%2</p>").arg(qt(term).toHtmlEscaped(), qt(meaning).toHtmlEscaped());
  }
  auto* glossary = new QTextBrowser(this);
  glossary->setWindowFlag(Qt::Window);
  glossary->setAttribute(Qt::WA_DeleteOnClose);
  glossary->setObjectName("glossary_window");
  glossary->setWindowTitle("Glossary");
  glossary->document()->setDocumentMargin(16);
  glossary->setHtml(html.isEmpty() ? "This lesson defines no terms." : html);
  QAction* close = make_action(glossary, "close_glossary", "Close");
  close->setShortcuts({Qt::Key_Escape, Qt::Key_G});
  connect(close, &QAction::triggered, glossary, &QWidget::close);
  glossary->addAction(close);
  glossary->resize(560, 620);
  glossary->show();
}

void LessonWindow::show_manual() {
  auto* manual = new ManualWindow(ManualWindow::installed_folder(), this);
  if (const QString page = ManualWindow::installed_folder() + "/docs/teaching.md"; QFile::exists(page)) {
    manual->setSource(QUrl::fromLocalFile(page));
  }
  manual->show();
}

// The keys that the widget with the focus had no use for.
void LessonWindow::keyPressEvent(QKeyEvent* event) {
  switch (event->key()) {
    case Qt::Key_Space:
      transport_->set_playing(!transport_->playing());
      break;
    case Qt::Key_Down:
    case Qt::Key_Up:
      transport_->go_to_key(event->key() == Qt::Key_Down ? 1 : -1);
      break;
    case Qt::Key_Plus:
    case Qt::Key_Equal:
    case Qt::Key_Minus:
      transport_->change_speed(event->key() == Qt::Key_Minus ? -1 : 1);
      break;
    case Qt::Key_Escape:
      setWindowState(windowState() & ~Qt::WindowFullScreen);
      stage_->setFocus();
      break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
      stage_->setFocus();
      break;
    default:
      QWidget::keyPressEvent(event);
  }
}

void LessonWindow::changeEvent(QEvent* event) {
  if (event->type() == QEvent::WindowStateChange) {
    if (isFullScreen()) {
      stage_->setFocus();
    }
    choices_->setVisible(!isFullScreen());
    transport_->setVisible(!isFullScreen());
  }
  QWidget::changeEvent(event);
}

void LessonWindow::closeEvent(QCloseEvent* event) {
  transport_->set_playing(false);
  setWindowState(windowState() & ~Qt::WindowFullScreen);
  QWidget::closeEvent(event);
}

int run_lesson_window(const WorkerFactory& workers, const std::string& study,
                      const lesson::Selection& selection, bool dark) {
  const ThemeMenu themes(nullptr);
  LessonWindow window(workers, dark ? apply_theme(ThemeChoice::Dark) : themes.theme());
  QObject::connect(&themes, &ThemeMenu::changed, &window, &LessonWindow::set_theme);
  auto* stage = window.findChild<QWidget*>("stage");
  stage->addActions(themes.actions());
  stage->setContextMenuPolicy(Qt::ActionsContextMenu);
  window.open_selection(study, selection);
  return QApplication::exec();
}

}  // namespace mulbench::ui
