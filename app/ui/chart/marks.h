// Where each point of a chart goes, in the units of the picture's axes.
#pragma once

#include <ranges>

#include "engine/chart/chart_data.h"

namespace mulbench::ui {

// What stands for a series.
enum class Sample : uint8_t { Line, Marker, Bar, Cell };

struct Mark {
  size_t series = 0;  // into ChartData::series
  size_t point = 0;   // into its points
  double key = 0;
  double value = 0;  // or a cell's row
  double base = 0;   // where a bar starts
};

struct Marks {
  std::vector<std::vector<Mark>> by_series = {};  // none for a hidden series
  Sample sample = Sample::Line;
  bool logarithmic = false;
  bool in_slots = false;  // a key counts into ChartData::x_values
  bool lies = false;      // keys run down the picture, and values across
  double width = 0;       // of a bar or a cell, in keys
  int64_t off_scale = 0;  // values of zero or less, for which a log scale has no place

  [[nodiscard]] auto all() const { return std::views::join(by_series); }
  [[nodiscard]] ptrdiff_t count() const { return std::ranges::distance(all()); }
  [[nodiscard]] bool empty() const { return all().empty(); }
};

// Fills `marks` with the points of one panel, or of all, each at its own x and y.
Marks with_points(Marks marks, const ChartData& data, std::optional<size_t> panel, bool log_keys = false);

}  // namespace mulbench::ui
