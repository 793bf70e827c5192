#include "app/ui/chart/marks.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace mulbench::ui {

bool Marks::empty() const {
  return count() == 0;
}

size_t Marks::count() const {
  return std::accumulate(by_series.begin(), by_series.end(), size_t{0},
                         [](size_t sum, const auto& series) { return sum + series.size(); });
}

Marks plain_marks(const ChartData& data, std::optional<size_t> panel, bool x_is_index, bool log_x,
                  bool log_y) {
  Marks marks{.by_series = std::vector<std::vector<Mark>>(data.series.size()),
              .logarithmic = log_y,
              .x_is_index = x_is_index};
  for (size_t series = 0; series < data.series.size(); ++series) {
    const auto& points = data.series[series].points;
    for (size_t i = 0; !data.series[series].hidden && i < points.size(); ++i) {
      const double x = x_is_index ? static_cast<double>(points[i].x_index) : points[i].x;
      if (panel && points[i].panel != *panel) {
        continue;
      }
      if ((log_y && points[i].y <= 0) || (log_x && x <= 0)) {
        ++marks.off_scale;
      } else if (std::isfinite(x) && std::isfinite(points[i].y)) {
        marks.by_series[series].push_back({series, i, x, points[i].y});
      }
    }
  }
  return marks;
}

}  // namespace mulbench::ui
