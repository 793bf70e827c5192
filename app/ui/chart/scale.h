// The range of a chart's axis and its labelled ticks.
#pragma once

#include <vector>

#include <QFontMetricsF>
#include <QString>

#include "engine/chart/chart_data.h"

namespace mulbench::ui {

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
};

// A log scale has no place for zero or less.
bool is_drawable(double value, const ChartSpec& spec);

// Whether x is the index of a value rather than the value.
bool is_categorical(const ChartData& data, const ChartSpec& spec);

// Both take the room that the axis has, in pixels.
Scale value_scale(const ChartData& data, const ChartSpec& spec, double height);
Scale key_scale(const ChartData& data, const ChartSpec& spec, double width, const QFontMetricsF& font);

}  // namespace mulbench::ui
