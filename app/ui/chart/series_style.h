// How a series looks. Colour is never the only cue: each has a marker shape, and each variant a dash.
#pragma once

#include <QBrush>
#include <QPainterPath>
#include <QPen>

#include "app/ui/theme.h"
#include "engine/chart/chart_data.h"

namespace mulbench::ui {

struct SeriesStyle {
  QPen line;
  QPainterPath marker;  // in pixels, around the origin
  QPen marker_outline;
  QBrush marker_fill;
  QPen bar_outline;
  QBrush bar_fill;
};

// `marker_scale` shrinks the markers of a crowded chart.
SeriesStyle style_of(const ChartSeries& series, const Theme& theme, double marker_scale = 1);

}  // namespace mulbench::ui
