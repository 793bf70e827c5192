// The range of a chart's axis and its labelled ticks.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <QString>

#include "engine/chart/chart_data.h"

namespace mulbench::ui {

inline constexpr double kPixelsPerTickAcross = 64;
inline constexpr int kLongestSlanted = 200;  // pixels of a tick's label
inline constexpr Interval kNoExtent{HUGE_VAL, -HUGE_VAL};

inline void widen(Interval& extent, double value) {
  extent = {std::min(extent.low, value), std::max(extent.high, value)};
}

struct Tick {
  double at = 0;
  QString label;
};

struct Scale {
  double low = 0;
  double high = 1;
  bool logarithmic = false;
  bool slanted = false;  // the labels, where they would not fit side by side
  std::vector<Tick> ticks = {};
  // Where the axis has a slot for each value, what a zoom calls each slot: its number, or its place from 1.
  std::vector<double> slot_values = {};
  QString label = {};
  bool has_grid = true;

  [[nodiscard]] bool shows(double at) const { return at >= low && at <= high; }
  // 0 at `low` and 1 at `high`.
  [[nodiscard]] double share_of(double at) const {
    return logarithmic ? std::log(at / low) / std::log(high / low) : (at - low) / (high - low);
  }
  [[nodiscard]] double at_share(double share) const {
    return logarithmic ? low * std::pow(high / low, share) : low + share * (high - low);
  }
  // The zoom that shows the axis between these shares.
  [[nodiscard]] Interval zoom_between(double from, double to) const;
};

// Where a linear scale starts.
enum class Floor : uint8_t {
  Data,
  Zero,       // bars stand on it
  BelowZero,  // a marker at zero needs room under it
};

// For values within `extent`, which is backwards if there are none.
Scale number_scale(Interval extent, bool logarithmic, Floor floor, const std::optional<Interval>& zoom,
                   double most_ticks, const std::string& label, const std::string& unit);

// For the chart's x values, each in a slot of its own or at its number. The width is in pixels.
Scale key_scale(const ChartData& data, bool in_slots, const std::optional<Interval>& zoom, double width);

// For named rows, from the top down.
Scale row_scale(const std::vector<std::string>& names, const std::optional<Interval>& zoom, double height);

// To so many significant digits: "12,500", "1.5 M", or for a unit of "s", "250 µs".
QString number_label(double value, int digits = 9, std::string_view unit = {});

}  // namespace mulbench::ui
