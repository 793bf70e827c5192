#include "app/ui/chart/marks.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace mulbench::ui {
namespace {

void spread_bars(const ChartData& data, Marks& marks) {
  std::vector<int> counts(data.x_values.size());
  int fullest = 2;
  for (const auto& series : marks.by_series) {
    for (const Mark& mark : series) {
      fullest = std::max(fullest, ++counts.at(static_cast<size_t>(mark.x)));
    }
  }
  const double pitch = 0.86 / fullest;
  marks.bar_width = pitch * 0.84;

  std::vector<size_t> order(data.series.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t series) {
    return std::pair(data.series[series].kind == SeriesKind::Peer, data.series[series].colour);
  });
  std::vector<int> placed(counts.size());
  for (const size_t series : order) {
    for (Mark& mark : marks.by_series[series]) {
      const auto group = static_cast<size_t>(mark.x);
      mark.x += pitch * (placed[group]++ - (counts[group] - 1) / 2.0);
    }
  }
}

// Parts below zero stack to the left.
void stack_rows(const ChartData& data, Marks& marks) {
  std::vector<Interval> ends(data.x_values.size());
  marks.bar_width = 0.72;
  for (auto& series : marks.by_series) {
    for (Mark& mark : series) {
      Interval& row = ends.at(static_cast<size_t>(mark.x));
      double& end = mark.y < 0 ? row.low : row.high;
      mark = {mark.series, mark.point, end + mark.y, mark.x, end};
      end = mark.x;
    }
  }
}

void fill_rows(const ChartData& data, Marks& marks) {
  for (size_t series = 0; series < data.series.size(); ++series) {
    for (Mark& mark : marks.by_series[series]) {
      mark.y = static_cast<double>(marks.rows.size());
    }
    if (!data.series[series].hidden) {
      marks.rows.push_back(series);
    }
  }
}

}  // namespace

Form form_of(const ChartData& data, const ChartSpec& spec) {
  if (data.across_studies || spec.kind == ChartKind::Stacked) {
    return Form::Rows;
  }
  if (spec.kind == ChartKind::HeatMap) {
    return Form::Cells;
  }
  if (data.folded || spec.kind == ChartKind::Scatter) {
    return Form::Dots;
  }
  return spec.kind == ChartKind::Bars ? Form::Bars : Form::Lines;
}

bool is_logarithmic(const ChartData& data, const ChartSpec& spec) {
  return spec.log_scale && (data.across_studies || spec.kind != ChartKind::Stacked);
}

bool Marks::empty() const {
  return std::ranges::all_of(by_series, [](const auto& series) { return series.empty(); });
}

Marks place_marks(const ChartData& data, const ChartSpec& spec) {
  Marks marks{.form = form_of(data, spec)};
  const bool scatter = spec.kind == ChartKind::Scatter && marks.form == Form::Dots;
  const bool logarithmic = is_logarithmic(data, spec);
  marks.bars_are_dots = logarithmic && marks.form == Form::Bars;
  marks.x_is_index = !scatter && (!data.x_is_numeric || spec.kind != ChartKind::Lines);
  marks.by_series.resize(data.series.size());
  for (size_t series = 0; series < data.series.size(); ++series) {
    const auto& points = data.series[series].points;
    const size_t count = data.series[series].hidden ? 0 : points.size();
    marks.by_series[series].reserve(count);
    for (size_t i = 0; i < count; ++i) {
      const double x = marks.x_is_index ? static_cast<double>(points[i].x_index) : points[i].x;
      if (logarithmic && (points[i].y <= 0 || (scatter && x <= 0))) {
        ++marks.off_scale;
      } else if (std::isfinite(x) && std::isfinite(points[i].y)) {
        marks.by_series[series].push_back({series, i, x, points[i].y});
      }
    }
  }
  if (marks.form == Form::Bars) {
    spread_bars(data, marks);
  } else if (marks.form == Form::Rows) {
    stack_rows(data, marks);
  } else if (marks.form == Form::Cells) {
    fill_rows(data, marks);
  }
  return marks;
}

}  // namespace mulbench::ui
