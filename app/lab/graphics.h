// What the commands need from the Qt Widgets side. main() supplies it, so that app/ does not include app/ui/.
#pragma once

#include <filesystem>
#include <functional>

#include "app/lab/lab.h"
#include "engine/chart/chart_data.h"

namespace mulbench {

namespace lesson {
struct Selection;
struct Sheet;
struct Show;
}  // namespace lesson

// The columns are those of a two-column paper: 3.5 and 7.16 inches wide, with type of 7 to 9 points.
enum class PictureSize : uint8_t { Screen, SingleColumn, DoubleColumn };

struct PictureOptions {
  int width = 1000;  // in points, for the Screen size
  int height = 620;
  bool dark = false;
  int dpi = 144;  // of a PNG
  bool grey = false;
  PictureSize size = PictureSize::Screen;
  bool notes = true;  // off where a paper's caption gives the citations
};

struct Graphics {
  // Both run under a QApplication. The first returns the exit status once the window is closed.
  std::function<int(const Lab&)> open_window;
  // The extension (.png, .svg, .pdf, .tikz or .pgf, in any case) picks the format. Throws InputError with the
  // cause.
  std::function<void(const ChartData&, const ChartSpec&, const PictureOptions&, const std::filesystem::path&)>
      export_chart;
  // A study's lesson, in a window of its own or as slides. The flag asks for the dark theme.
  std::function<int(const WorkerFactory&, const std::string&, const lesson::Selection&, bool)> open_lesson;
  std::function<int(const std::vector<lesson::Show>&, bool, const std::filesystem::path&)> export_slides;
  std::function<void(const std::vector<lesson::Show>&, bool, const std::filesystem::path&)> export_web_page;
  // Takes the lesson's title, and returns the name of the key's file.
  std::function<std::filesystem::path(const std::string&, const std::vector<lesson::Sheet>&,
                                      const std::filesystem::path&)>
      export_handout;
  // Says why the window cannot open, and waits for the user to have read it.
  std::function<void(const std::string&)> show_error;
};

}  // namespace mulbench
