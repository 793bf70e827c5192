// Where each point of a chart goes, in the units of the picture's axes.
#pragma once

#include "engine/chart/chart_data.h"

namespace mulbench::ui {

struct Mark {
  size_t series = 0;  // into ChartData::series
  size_t point = 0;   // into its points
  double x = 0;
  double y = 0;
  double base = 0;  // where a row's bar starts
};

struct Marks {
  std::vector<std::vector<Mark>> by_series;  // none for a hidden series
  bool logarithmic = false;
  int64_t off_scale = 0;    // values of zero or less, for which a log scale has no place
  bool x_is_index = false;  // into ChartData::x_values
  double bar_width = 0;
  std::vector<std::string> rows = {};  // their names, from the top, where the y axis has rows

  [[nodiscard]] bool empty() const;
  [[nodiscard]] size_t count() const;
};

// The points of one panel, or of all, each at its own x and y.
Marks plain_marks(const ChartData& data, std::optional<size_t> panel, bool x_is_index, bool log_x,
                  bool log_y);

}  // namespace mulbench::ui
