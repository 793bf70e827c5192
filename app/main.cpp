// Joins the commands to the window. No other file in app/ includes app/ui/.
#include <QApplication>

#include "app/commands/command_line.h"
#include "app/ui/window/window_graphics.h"

int main(int argc, char** argv) {
  const auto make_gui = [](int& count, char** arguments) {
    return std::make_unique<QApplication>(count, arguments);
  };
  return mulbench::run_command_line(argc, argv, make_gui, mulbench::ui::window_graphics());
}
