// How a series looks. Colour is never the only cue: each has a marker shape, and each variant a dash.
#pragma once

#include <QBrush>
#include <QPainterPath>
#include <QPen>

#include "app/ui/widgets/theme.h"
#include "engine/chart/legend.h"

namespace mulbench::ui {

// Where a chart will be seen. A picture may be printed without colour, so its bars are hatched. One for a
// paper's column also has dashed lines, and leaves the title to the paper's caption.
enum class Medium : uint8_t { Window, Picture, Column };

// What stands for a series.
enum class Sample : uint8_t { Line, Marker, Bar, None };

struct Look {
  const Theme* theme = &light_theme();
  Medium medium = Medium::Window;
  bool notes = true;

  [[nodiscard]] bool is_grey() const;
};

// Black, white and greys.
const Theme& grey_theme();

// Lines rather than a brush's pattern, which would be pixels in an SVG or a PDF.
struct Hatch {
  double gap = 0;  // none
  bool rising = false;
  bool falling = false;
  bool level = false;
  bool upright = false;

  [[nodiscard]] QList<QLineF> lines_in(const QRectF& bar) const;
  bool operator==(const Hatch&) const = default;
};

struct SeriesStyle {
  QPen line = Qt::NoPen;
  QPainterPath marker = {};  // in pixels, around the origin. If it is empty, the outline's pen makes a dot
  QPen marker_outline = {};
  QBrush marker_fill = {};
  QPen bar_outline = Qt::NoPen;
  QBrush bar_fill = {};
  Hatch hatch = {};
  QColor hatch_colour = {};
};

QColor faded(QColor colour, float opacity);

// One for each series. `marker_scale` shrinks the markers of a crowded chart.
std::vector<SeriesStyle> styles_of(const ChartData& data, Sample sample, const Look& look,
                                   double marker_scale = 1);
// One for each key.
std::vector<SeriesStyle> styles_of(const ChartData& data, std::span<const LegendKey> keys, Sample sample,
                                   const Look& look);

}  // namespace mulbench::ui
