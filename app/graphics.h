// What the commands need from the Qt Widgets side. main() supplies it, so that app/ does not include app/ui/.
#pragma once

#include <filesystem>
#include <functional>

#include "app/lab.h"
#include "engine/chart/chart_data.h"

namespace mulbench {

struct PictureOptions {
  int width = 1000;  // in points; a PNG has two pixels for each
  int height = 620;
  bool dark = false;
};

struct Graphics {
  // Both run under a QApplication. The first returns the exit status once the window is closed.
  std::function<int(const Lab&)> open_window;
  // The extension (.png, .svg or .pdf, in any case) picks the format. Throws InputError with the cause.
  std::function<void(const ChartData&, const ChartSpec&, const PictureOptions&, const std::filesystem::path&)>
      export_chart;
};

}  // namespace mulbench
