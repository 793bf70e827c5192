#include "app/ui/window/window_graphics.h"

#include <QApplication>
#include <QMessageBox>

#include "app/ui/chart/picture.h"
#include "app/ui/lesson/handout.h"
#include "app/ui/lesson/lesson_window.h"
#include "app/ui/lesson/slides.h"
#include "app/ui/lesson/web_page.h"
#include "app/ui/window/launcher_switch.h"

namespace mulbench::ui {
namespace {

int open_window(const Lab& lab) {
  const LauncherSwitch window(lab);
  return QApplication::exec();
}

void show_error(const std::string& reason) {
  QMessageBox box(QMessageBox::Critical, "mulbench cannot start", QString::fromStdString(reason));
  box.setTextFormat(Qt::PlainText);
  box.exec();
}

}  // namespace

Graphics window_graphics() {
  return {.open_window = open_window,
          .export_chart = export_chart,
          .open_lesson = run_lesson_window,
          .export_slides = export_slides,
          .export_web_page = export_web_page,
          .export_handout = export_handout,
          .show_error = show_error};
}

}  // namespace mulbench::ui
