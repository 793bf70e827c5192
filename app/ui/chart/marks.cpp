#include "app/ui/chart/marks.h"

#include <cmath>

namespace mulbench::ui {

Marks with_points(Marks marks, const ChartData& data, std::optional<size_t> panel, bool log_keys) {
  marks.by_series.resize(data.series.size());
  for (size_t series = 0; series < data.series.size(); ++series) {
    const auto& points = data.series[series].points;
    for (size_t i = 0; !data.series[series].hidden && i < points.size(); ++i) {
      const double key = marks.in_slots ? static_cast<double>(points[i].x_index) : points[i].x;
      if (panel && points[i].panel != *panel) {
        continue;
      }
      if ((marks.logarithmic && points[i].y <= 0) || (log_keys && key <= 0)) {
        ++marks.off_scale;
      } else if (std::isfinite(key) && std::isfinite(points[i].y)) {
        marks.by_series[series].push_back({series, i, key, points[i].y});
      }
    }
  }
  return marks;
}

}  // namespace mulbench::ui
