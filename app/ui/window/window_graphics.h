#pragma once

#include "app/graphics.h"

namespace mulbench::ui {

// The window and the picture exporter, for main() to hand to the commands.
Graphics window_graphics();

}  // namespace mulbench::ui
