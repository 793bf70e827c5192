#include "app/ui/window_graphics.h"

#include <QApplication>

#include "app/ui/chart/picture.h"
#include "app/ui/launcher_switch.h"
#include "app/ui/lesson/lesson_window.h"
#include "app/ui/lesson/slides.h"

namespace mulbench::ui {
namespace {

int open_window(const Lab& lab) {
  const LauncherSwitch window(lab);
  return QApplication::exec();
}

}  // namespace

Graphics window_graphics() {
  return {.open_window = open_window,
          .export_chart = export_chart,
          .open_lesson = run_lesson_window,
          .export_slides = export_slides};
}

}  // namespace mulbench::ui
