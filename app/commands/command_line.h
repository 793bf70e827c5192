#pragma once

#include <memory>

#include "app/lab/graphics.h"

class QCoreApplication;

namespace mulbench {

// Makes the QApplication that the window and picture exports need.
using GuiMaker = std::function<std::unique_ptr<QCoreApplication>(int& argc, char** argv)>;

// Parses the arguments, runs the command or the window, and returns the exit status.
int run_command_line(int argc, char** argv, const GuiMaker& make_gui, const Graphics& graphics);

}  // namespace mulbench
