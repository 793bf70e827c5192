// A heat map: a row for each series and a column for each x.
#include <algorithm>

#include "app/ui/chart/lettering.h"
#include "app/ui/chart/panel.h"

namespace mulbench::ui {
namespace {

// From pale to dark as the value grows. The lightness falls steadily, so they read the same without colour.
constexpr std::array<QRgb, 5> kShadeColours = {0xfaf3b0, 0x8fd48b, 0x2fa0a0, 0x36609e, 0x3b2a72};
constexpr std::array<QRgb, 5> kShadeGreys = {0xeeeeee, 0xc0c0c0, 0x929292, 0x626262, 0x303030};
constexpr size_t kMostNamedRows = 48;

bool suits_cells(const ChartData& /*data*/, const ChartSpec& spec) {
  return spec.kind == ChartKind::HeatMap;
}

Marks place_cells(const ChartData& data, const ChartSpec& spec, std::optional<size_t> panel) {
  Marks marks = with_points({{}, Sample::Cell, spec.log_scale, true, false, 1}, data, panel);
  double row = 0;
  for (size_t series = 0; series < data.series.size(); ++series) {
    std::ranges::for_each(marks.by_series[series], [&](Mark& mark) { mark.value = row; });
    row += data.series[series].hidden ? 0 : 1;
  }
  return marks;
}

QCPColorScale& key_of(Panel& panel) {
  auto& cell = dynamic_cast<QCPLayoutGrid&>(*panel.layout());
  if (cell.columnCount() == 1) {
    auto* key = new QCPColorScale(panel.parentPlot());
    cell.addElement(0, 1, key);
    key->setLayer(kTextLayer);
    key->setBarWidth(10);
    auto* level = new QCPMarginGroup(panel.parentPlot());
    level->setParent(key);
    key->setMarginGroup(QCP::msTop | QCP::msBottom, level);
    panel.setMarginGroup(QCP::msTop | QCP::msBottom, level);
    std::ranges::for_each(key->axis()->axisRect()->axes(),
                          [](QCPAxis* side) { side->setBasePen(Qt::NoPen); });
    QCPColorGradient gradient;
    for (int stop = 0; stop < 5; ++stop) {
      gradient.setColorStopAt(stop / 4.0, (panel.figure.look.grey ? kShadeGreys : kShadeColours)[stop]);
    }
    key->setGradient(gradient);
  }
  return dynamic_cast<QCPColorScale&>(*cell.element(0, 1));
}

void fit_cells(Panel& panel, const Marks& marks) {
  const ChartData& data = panel.figure.data;
  std::vector<Value> rows;
  for (const ChartSeries& series : data.series) {
    rows.insert(rows.end(), series.hidden ? 0 : 1, series.label);
  }
  panel.values.fit_rows(rows, rows.size() <= kMostNamedRows);
  panel.keys.fit_keys(data, true);
  panel.keys.axis->grid()->setVisible(false);
  Numbers shades{.logarithmic = marks.logarithmic};
  std::ranges::for_each(marks.all(),
                        [&](const Mark& mark) { widen(shades.all, panel.figure.point_of(mark).y); });
  if (!marks.empty()) {
    Scale(key_of(panel).axis(), panel.theme, shades.all).fit_numbers(shades, data.y_label, data.unit);
  }
}

// The map is an image, which QCustomPlot cannot draw one pixel wide, so each slot in view has two. Past 1000
// pixels, the last cell stands for those that share its pixel.
std::pair<int, QCPRange> pixels_for(const Scale& scale) {
  const QCPRange centres(std::floor(scale.low() + 0.5) - 0.25, std::ceil(scale.high() - 0.5) + 0.25);
  return {std::min(qRound(2 * centres.size()) + 1, 1000), centres};
}

void draw_cells(Panel& panel) {
  const auto [columns, across] = pixels_for(panel.keys);
  const auto [rows, down] = pixels_for(panel.values);
  auto* map = new QCPColorMap(panel.keys.axis, panel.values.axis);
  map->setData(new QCPColorMapData(columns, rows, across, down));
  map->setInterpolate(false);
  map->setColorScale(&key_of(panel));
  map->data()->fillAlpha(0);
  for (const Mark& mark : panel.marks.all()) {
    if (across.contains(mark.key) && down.contains(mark.value)) {
      QPoint first;
      QPoint last;
      map->data()->coordToCell(mark.key - 0.25, mark.value - 0.25, &first.rx(), &first.ry());
      map->data()->coordToCell(mark.key + 0.25, mark.value + 0.25, &last.rx(), &last.ry());
      for (const QPoint at : {first, last, QPoint(first.x(), last.y()), QPoint(last.x(), first.y())}) {
        map->data()->setCell(at.x(), at.y(), panel.figure.point_of(mark).y);
        map->data()->setAlpha(at.x(), at.y(), 255);
      }
    }
  }

  // Either every cell has room for its number, or none shows it.
  const auto text_of = [&](const Mark& mark) {
    return number_label(panel.figure.point_of(mark).y, 3, panel.figure.data.unit);
  };
  const QFontMetricsF font(chart_font(kLabelFontPixels));
  const auto fits = [&](const Mark& mark) {
    return font.horizontalAdvance(text_of(mark)) + 2 <= panel.keys.pixels_per_unit();
  };
  if (panel.values.pixels_per_unit() < font.height() || !std::ranges::all_of(panel.marks.all(), fits)) {
    return;
  }
  QCPColorGradient shades = map->gradient();
  for (const Mark& mark : panel.marks.all()) {
    if (panel.shows(mark)) {
      const QRgb shade =
          shades.color(panel.figure.point_of(mark).y, map->dataRange(), panel.marks.logarithmic);
      panel.add_label(mark.key, mark.value, text_of(mark), Qt::AlignCenter)
          ->setColor(qGray(shade) > 115 ? Qt::black : Qt::white);
    }
  }
}

}  // namespace

const Kind kCellsKind{suits_cells, place_cells, fit_cells, draw_cells};

}  // namespace mulbench::ui
