// How a series looks. Colour is never the only cue: each has a marker shape, and each variant a dash.
#pragma once

#include <QBrush>
#include <QPainterPath>
#include <QPen>

#include "app/ui/chart/marks.h"
#include "app/ui/widgets/theme.h"

class QPainter;

namespace mulbench::ui {

// Where a chart will be seen. A picture may be printed without colour, so its bars are hatched. One for a
// paper's column also has dashed lines, and leaves the title to the paper's caption.
enum class Medium : uint8_t { Window, Picture, Column };

struct Look {
  const Theme* theme = &light_theme();
  Medium medium = Medium::Window;
  bool notes = true;

  [[nodiscard]] bool is_grey() const;
};

// Black, white and greys.
const Theme& grey_theme();

struct SeriesStyle {
  QPen line;
  QPainterPath marker;  // in pixels, around the origin
  QPen marker_outline;
  QBrush marker_fill;
  QPen bar_outline;
  QBrush bar_fill;
  size_t hatch = 0;  // none
  QColor hatch_colour = {};
};

// One for each series. `marker_scale` shrinks the markers of a crowded chart.
std::vector<SeriesStyle> styles_of(const ChartData& data, Form form, const Look& look,
                                   double marker_scale = 1);

void draw_marker(QPainter& painter, const SeriesStyle& style, QPointF centre);
// The hatching is made of lines, since a brush's pattern would be pixels in an SVG or a PDF.
void draw_bar(QPainter& painter, const SeriesStyle& style, const QRectF& bar);

}  // namespace mulbench::ui
