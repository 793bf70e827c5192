// One of QCustomPlot's axes, with the range, ticks and label that suit what it shows, and the user's zoom.
#pragma once

#include <qcustomplot.h>

#include "app/ui/widgets/theme.h"
#include "engine/chart/chart_data.h"

namespace mulbench::ui {

inline constexpr Interval kNoExtent{HUGE_VAL, -HUGE_VAL};

inline void widen(Interval& extent, double value) {
  extent = {std::min(extent.low, value), std::max(extent.high, value)};
}

// Where a linear scale starts.
enum class Floor : uint8_t {
  Data,
  Zero,       // bars stand on it
  BelowZero,  // a marker at zero needs room under it
};

struct Numbers {
  Interval all = kNoExtent;
  Interval shown = kNoExtent;  // what a zoom of the other axis leaves
  bool logarithmic = false;
  Floor floor = Floor::Data;
  double headroom = 0;  // pixels
};

// It is fitted to the size that the layout has given the axis so far.
class Scale {
 public:
  Scale(QCPAxis* shown, const Theme& theme, std::optional<Interval> zoom = {},
        std::optional<std::string> own_label = {});

  void fit_numbers(const Numbers& numbers, const std::string& label, const std::string& unit);
  // For the chart's x values, each in a slot of its own or at its number.
  void fit_keys(const ChartData& data, bool in_slots);
  // From the top down. If `roomy`, long names wrap and the axis grows until every one has its place.
  void fit_rows(const std::vector<Value>& names, bool roomy);

  [[nodiscard]] double low() const { return axis->range().lower; }
  [[nodiscard]] double high() const { return axis->range().upper; }
  [[nodiscard]] bool shows(double at) const { return axis->range().contains(at); }
  [[nodiscard]] bool is_upright() const { return axis->orientation() == Qt::Vertical; }
  [[nodiscard]] bool is_logarithmic() const { return axis->scaleType() == QCPAxis::stLogarithmic; }
  [[nodiscard]] double pixels() const;
  [[nodiscard]] double pixels_per_unit() const { return pixels() / axis->range().size(); }
  // The zoom that fills the axis with what is between these pixels, moved to stay inside the whole chart.
  [[nodiscard]] std::optional<Interval> zoom_between(double from, double to) const;

  QCPAxis* axis;

 private:
  void set_range(const QCPRange& whole, QCPRange shown, bool logarithmic);
  void set_label(const std::string& usual);
  QMap<double, QString>& own_ticks();
  void set_round_ticks(double spacing, std::string_view unit);
  void fit_slots(std::vector<double> values, double room, const std::function<QString(size_t)>& name);
  void fit_spaced(const std::vector<double>& values, double room);

  std::optional<Interval> zoom_;
  std::optional<std::string> own_label_;
  QColor name_colour_;
  QCPRange whole_{0, 1};
  // Where the axis has a slot for each value, what a zoom calls each slot: its number, or its place from 1.
  std::vector<double> slot_values_;
};

}  // namespace mulbench::ui
