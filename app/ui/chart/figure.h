// A chart with its marks, its legend and its words: all that does not depend on its size.
#pragma once

#include <QStringList>

#include "app/ui/chart/kind.h"
#include "app/ui/widgets/theme.h"
#include "engine/chart/legend.h"

namespace mulbench::ui {

// Where a chart will be seen. A picture may be printed without colour, so its bars are hatched. One for a
// paper's column also has dashed lines, and leaves the title to the paper's caption.
enum class Medium : uint8_t { Window, Picture, Column };

struct Look {
  const Theme* theme = &light_theme();
  Medium medium = Medium::Window;
  bool notes = true;
  bool grey = false;
};

struct Zoom {
  std::optional<Interval> x = std::nullopt;
  std::optional<Interval> y = std::nullopt;

  bool operator==(const Zoom&) const = default;
};

struct ChartFigure {
  explicit ChartFigure(ChartData drawn = {}, ChartSpec chosen = {}, const Look& seen = {});

  [[nodiscard]] bool empty() const { return std::ranges::all_of(panels, &Marks::empty); }
  [[nodiscard]] Zoom zoom() const { return {spec.x_range, spec.y_range}; }
  [[nodiscard]] Sample sample() const { return panels.front().sample; }
  [[nodiscard]] const ChartPoint& point_of(const Mark& mark) const {
    return data.series[mark.series].points[mark.point];
  }

  ChartData data;
  ChartSpec spec;
  Look look;
  const Kind* kind;
  std::vector<Marks> panels;  // at least one
  std::vector<LegendKey> keys;
  std::vector<size_t> ordinals;  // of each series's key, among the keys of its kind
  QString title;
  QString subtitle;
  QString caption;
  QStringList notes;
};

}  // namespace mulbench::ui
