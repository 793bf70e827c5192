// A chart with its marks, its legend and its words: all that does not depend on what draws it.
#pragma once

#include <QStringList>

#include "app/ui/chart/kind.h"

namespace mulbench::ui {

struct ChartFigure {
  ChartFigure() : ChartFigure({}, {}, {}) {}
  ChartFigure(ChartData drawn, ChartSpec chosen, const Look& seen);

  [[nodiscard]] bool empty() const;
  [[nodiscard]] Zoom zoom() const { return {spec.x_range, spec.y_range}; }
  [[nodiscard]] Scene scene(size_t panel) const { return {data, spec, panels[panel], look, panel}; }
  // For a panel that has this many pixels, with its labels.
  [[nodiscard]] Frame fit(size_t panel, const Zoom& zoom, QSizeF room) const;
  void draw(size_t panel, const Frame& frame, Plot& plot) const;
  // How many panels stand side by side in this many pixels.
  [[nodiscard]] int columns(int width) const;
  // With its labels, so that each row has room for its name.
  [[nodiscard]] int least_panel_height(int width) const;

  ChartData data;
  ChartSpec spec;
  Look look;
  const Kind* kind;
  std::vector<Marks> panels;  // at least one
  std::vector<LegendKey> keys;
  QString title;
  QString subtitle;
  QString caption;
  QStringList notes;
};

}  // namespace mulbench::ui
