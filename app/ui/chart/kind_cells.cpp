// A heat map: a row for each series and a column for each x.
#include <algorithm>

#include "app/ui/chart/kind.h"
#include "app/ui/chart/lettering.h"

namespace mulbench::ui {

namespace {

// From pale to dark as the value grows. The lightness falls steadily, so they read the same without colour.
constexpr std::array<QRgb, 5> kShadeColours = {0xfaf3b0, 0x8fd48b, 0x2fa0a0, 0x36609e, 0x3b2a72};
constexpr std::array<QRgb, 5> kShadeGreys = {0xeeeeee, 0xc0c0c0, 0x929292, 0x626262, 0x303030};
constexpr double kRoomForKey = 90;

Marks place_cells(const ChartData& data, const ChartSpec& spec, std::optional<size_t> panel) {
  Marks marks = plain_marks(data, panel, true, false, spec.log_scale);
  for (size_t series = 0; series < data.series.size(); ++series) {
    for (Mark& mark : marks.by_series[series]) {
      mark.y = static_cast<double>(marks.rows.size());
    }
    if (!data.series[series].hidden) {
      marks.rows.push_back(data.series[series].label);
    }
  }
  return marks;
}

Frame fit_cells(const Scene& scene, const Zoom& zoom, QSizeF size) {
  Frame frame{key_scale(scene.data, true, zoom.x, std::max(size.width() - kRoomForKey, 50.0)),
              row_scale(scene.marks.rows, zoom.y, size.height()), true};
  frame.x.has_grid = false;
  return frame;
}

QRectF cell_box(const Frame& frame, const Marks& /*marks*/, const Mark& mark) {
  return frame.between({mark.x - 0.5, mark.y - 0.5}, {mark.x + 0.5, mark.y + 0.5});
}

void draw_cells(const Scene& scene, const Frame& frame, Plot& plot) {
  Interval extent = kNoExtent;
  std::vector<HeatCell> cells;
  for (const auto& series : scene.marks.by_series) {
    for (const Mark& mark : series) {
      widen(extent, cells.emplace_back(HeatCell{mark.x, mark.y, scene.point_of(mark).y}).value);
    }
  }
  const Scale shades = number_scale(extent, scene.marks.logarithmic, Floor::Data, extent,
                                    frame.area.height() / 40, scene.data.y_label, scene.data.unit);
  plot.cells(cells, shades, scene.look.is_grey() ? kShadeGreys : kShadeColours);

  // Either every cell has room for its number, or none shows it.
  const double width = std::max(frame.area.width() - kRoomForKey, 50.0) / (frame.x.high - frame.x.low);
  const auto text_of = [&](double value) { return number_label(value, 3, scene.data.unit); };
  const QFontMetricsF font(chart_font(kLabelFontPixels));
  if (frame.up(1) - frame.up(0) < font.height() || !std::ranges::all_of(cells, [&](const HeatCell& cell) {
        return font.horizontalAdvance(text_of(cell.value)) + 2 <= width;
      })) {
    return;
  }
  for (const auto& [x, y, value] : cells) {
    if (frame.x.shows(x) && frame.y.shows(y)) {
      plot.label(
          {{x, y}, text_of(value), Qt::AlignCenter, shades.share_of(value) < 0.6 ? Qt::black : Qt::white});
    }
  }
}

}  // namespace

const Kind kCellsKind{[](const ChartData&, const ChartSpec& spec) { return spec.kind == ChartKind::HeatMap; },
                      Sample::None,
                      place_cells,
                      fit_cells,
                      cell_box,
                      draw_cells};

}  // namespace mulbench::ui
