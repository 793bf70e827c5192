// Where each point of a chart goes, in the units of the picture's axes.
#pragma once

#include "engine/chart/chart_data.h"

namespace mulbench::ui {

// What a chart is drawn with. Rows are bars that lie on their side, so that long names can be read.
enum class Form : uint8_t { Lines, Dots, Bars, Rows, Cells };

Form form_of(const ChartData& data, const ChartSpec& spec);

// Stacked parts add up only on a linear scale.
bool is_logarithmic(const ChartData& data, const ChartSpec& spec);

struct Mark {
  size_t series = 0;  // into ChartData::series
  size_t point = 0;   // into its points
  double x = 0;
  double y = 0;
  double base = 0;  // where a row's bar starts
};

struct Marks {
  bool bars_are_dots = false;  // on a log scale, which has no zero for a bar to rise from
  Form form = Form::Lines;
  std::vector<std::vector<Mark>> by_series;  // none for a hidden series
  int64_t off_scale = 0;                     // values of zero or less, for which a log scale has no place
  bool x_is_index = false;                   // into ChartData::x_values
  double bar_width = 0;
  std::vector<size_t> rows;  // the series on each row of cells

  [[nodiscard]] bool empty() const;
};

// Bars that share an x stand side by side, a paper's next to the one of ours that it matches.
Marks place_marks(const ChartData& data, const ChartSpec& spec);

}  // namespace mulbench::ui
