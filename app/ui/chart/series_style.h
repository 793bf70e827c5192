// How a series looks. Colour is never the only cue: each has a marker shape, and each variant a dash.
#pragma once

#include <qcustomplot.h>

#include "app/ui/chart/figure.h"

namespace mulbench::ui {

// Drawn as lines, since a brush's pattern would be pixels in an SVG or a PDF.
struct Hatch {
  std::string_view strokes = {};  // any of / \ - |
  double gap = 0;
  std::string_view tikz_pattern = {};
};

struct SeriesStyle {
  QPen line = Qt::NoPen;
  QCPScatterStyle marker = {};
  QPen bar_outline = Qt::NoPen;
  QBrush bar_fill = {};
  Hatch hatch = {};
  QColor hatch_colour = {};
};

QColor faded(QColor colour, float opacity);

// `marker_scale` shrinks the markers of a crowded chart. A key that several series share has no colour.
SeriesStyle style_of(const ChartFigure& figure, size_t number, double marker_scale = 1,
                     bool is_shared = false);

}  // namespace mulbench::ui
