#pragma once

#include "app/lab/graphics.h"

namespace mulbench::ui {

// The window and the picture exporter, for main() to hand to the commands.
Graphics window_graphics();

}  // namespace mulbench::ui
