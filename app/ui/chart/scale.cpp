#include "app/ui/chart/scale.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include <qcustomplot.h>

#include <QLocale>

#include "app/ui/chart/lettering.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

constexpr double kLabelGap = 12;
constexpr double kSlotMargin = 0.5;
// With more x values in view than this, round numbers label the axis better than the values do.
constexpr size_t kMostKeyTicks = 64;

// Without QCustomPlot's steps of 2.5, which would put ticks between the whole numbers of a count.
class RoundTicker : public QCPAxisTicker {
  double getTickStep(const QCPRange& range) override {
    double magnitude = 0;
    const double mantissa = getMantissa(range.size() / mTickCount, &magnitude);
    return pickClosest(mantissa, {1, 2, 5, 10}) * magnitude;
  }
};

std::vector<Tick> round_ticks(const Scale& scale, double most_ticks, std::string_view unit) {
  const double decades = scale.logarithmic ? std::log10(scale.high) - std::log10(scale.low) : 0;
  RoundTicker linear;
  QCPAxisTickerLog powers;
  QCPAxisTicker& ticker = decades < 0.5 ? static_cast<QCPAxisTicker&>(linear) : powers;
  ticker.setTickCount(std::max(2, static_cast<int>(most_ticks * 0.8)));
  QVector<double> places;
  if (decades >= 0.5 &&
      (decades < 2 || decades * 2.5 <= most_ticks)) {  // where powers of ten would be too few
    for (auto power = static_cast<int>(std::floor(std::log10(scale.low))); power <= std::log10(scale.high);
         ++power) {
      places << std::pow(10, power) << 2 * std::pow(10, power) << 5 * std::pow(10, power);
    }
  } else {
    ticker.generate({scale.low, scale.high}, QLocale::c(), 'g', 6, places, nullptr, nullptr);
  }
  std::vector<Tick> ticks;
  for (const double at : places) {
    if (scale.shows(at)) {
      ticks.push_back({at, number_label(at, 9, unit)});
    }
  }
  return ticks;
}

// Says so if the scale is logarithmic. Seconds are left to the ticks.
QString axis_label(const std::string& text, bool logarithmic) {
  const QString label = qt(text).simplified();
  return (label.endsWith(" (s)") ? label.chopped(4) : label) + (logarithmic ? ", log scale" : "");
}

Interval padded(Interval extent, bool logarithmic, Floor floor) {
  if (logarithmic) {
    const double margin =
        std::max(floor == Floor::Data ? 1.15 : 1.4, std::pow(extent.high / extent.low, 0.05));
    return {extent.low / margin, extent.high * margin};
  }
  if (floor != Floor::Data) {
    extent = {std::min(extent.low, 0.0), std::max(extent.high, 0.0)};
  }
  if (extent.low == extent.high) {
    extent.high += std::max(1.0, std::abs(extent.high) / 10);
  }
  const double margin = (extent.high - extent.low) * 0.05;
  const bool stands = floor == Floor::Zero && extent.low == 0;
  return {stands ? 0 : extent.low - margin * (floor == Floor::Data ? 1 : 0.7), extent.high + margin};
}

// A log scale keeps its own foot where the zoom reaches zero. A zoom with no width is widened to show its
// value.
void apply_zoom(Scale& scale, const std::optional<Interval>& zoom) {
  if (!zoom || (scale.logarithmic && zoom->high <= 0)) {
    return;
  }
  const double low = scale.logarithmic && zoom->low <= 0 ? std::min(scale.low, zoom->high / 10) : zoom->low;
  const double margin = zoom->high - low > std::abs(low) * 1e-9 ? 0 : (low == 0 ? 1 : std::abs(low) / 100);
  if (QCPRange::validRange(low - margin, zoom->high + margin)) {
    scale.low = low - margin;
    scale.high = zoom->high + margin;
  }
}

double slot_of(const std::vector<double>& values, double value) {
  const auto above = std::ranges::upper_bound(values, value);
  if (above == values.begin() || above == values.end()) {
    return above == values.begin() ? 0 : static_cast<double>(values.size() - 1);
  }
  return static_cast<double>(above - values.begin()) - (*above - value) / (*above - above[-1]);
}

Scale slot_scale(std::vector<double> values, const std::optional<Interval>& zoom) {
  const Interval shown = zoom.value_or(Interval{values.front(), values.back()});
  Scale scale{slot_of(values, shown.low) - kSlotMargin, slot_of(values, shown.high) + kSlotMargin};
  scale.slot_values = std::move(values);
  return scale;
}

std::vector<double> counted_from_one(size_t count) {
  std::vector<double> places(count);
  std::iota(places.begin(), places.end(), 1);
  return places;
}

void label_slots(Scale& scale, double most_ticks, const std::function<QString(size_t)>& label) {
  const auto stride = static_cast<size_t>(std::ceil((scale.high - scale.low) / std::max(most_ticks, 1.0)));
  for (auto slot = static_cast<size_t>(std::max(0.0, std::ceil(scale.low)));
       static_cast<double>(slot) < scale.high; slot += stride) {
    scale.ticks.push_back({static_cast<double>(slot), label(slot)});
  }
}

// Such as 1, 2, 4, 8, 16, which would pile up at the left of a linear axis.
bool is_geometric(const std::vector<double>& values) {
  constexpr double kWidestLinearSpan = 200;
  const auto under_double = [](double a, double b) { return b < 2 * a; };
  return values.size() >= 5 && values.front() > 0 &&
         (std::ranges::adjacent_find(values, under_double) == values.end() ||
          (values.size() <= kMostKeyTicks && values[1] * kWidestLinearSpan < values.back()));
}

// Drops the labels that would run into each other. Counting down in a power of two keeps the round ones:
// 1024, 896, 768 rather than 32, 128, 224.
void thin_out(Scale& scale, double width, double room_per_label) {
  const auto place = [&](double at) { return scale.logarithmic ? std::log2(at) : at; };
  const double needed = (place(scale.high) - place(scale.low)) * room_per_label / width;
  const auto collide = [&](const Tick& a, const Tick& b) {
    return place(b.at) - place(a.at) < needed * 0.85;
  };
  if (std::ranges::adjacent_find(scale.ticks, collide) == scale.ticks.end()) {
    return;
  }
  const double least_gap = std::exp2(std::ceil(std::log2(needed)));
  std::vector<Tick> kept;
  std::ranges::reverse(scale.ticks);
  for (const Tick& tick : scale.ticks) {
    if (kept.empty() || place(kept.back().at) - place(tick.at) >= least_gap) {
      kept.push_back(tick);
    }
  }
  scale.ticks.assign(kept.rbegin(), kept.rend());
}

Scale spaced_scale(const std::vector<double>& values, const std::optional<Interval>& zoom, double width,
                   double room_per_label) {
  const double first = values.front();
  const double last = values.back();
  const double margin = first == last ? kSlotMargin : (last - first) * 0.04;
  Scale scale{first - margin, last + margin, is_geometric(values)};
  if (scale.logarithmic) {
    scale.low = first / std::pow(last / first, 0.04);
    scale.high = last * std::pow(last / first, 0.04);
  }
  apply_zoom(scale, zoom);
  const std::span shown(std::ranges::lower_bound(values, scale.low),
                        std::ranges::upper_bound(values, scale.high));
  if (shown.empty() || shown.size() > kMostKeyTicks) {
    scale.ticks = round_ticks(scale, width / room_per_label / 1.5, {});
    return scale;
  }
  for (const double value : shown) {
    scale.ticks.push_back({value, QString::number(value, 'f', 0)});
  }
  thin_out(scale, width, room_per_label);
  return scale;
}

// To a thousandth of `width`, which keeps the numbers of a zoom short.
double rounded(double value, double width) {
  const double digits = 3 - std::floor(std::log10(width)) + std::floor(std::log10(std::abs(value))) + 1;
  return value == 0 ? 0
                    : QString::number(value, 'g', static_cast<int>(std::clamp(digits, 1.0, 17.0))).toDouble();
}

}  // namespace

Interval Scale::zoom_between(double from, double to) const {
  double first = at_share(from);
  double last = at_share(to);
  if (slot_values.empty()) {
    const double width = logarithmic ? std::min(first, last - first) : last - first;
    return {rounded(first, width), rounded(last, width)};
  }
  const auto value_at = [this](double slot) {
    slot = std::clamp(slot, 0.0, static_cast<double>(slot_values.size() - 1));
    const auto below = static_cast<size_t>(slot);
    const double above = slot_values[std::min(below + 1, slot_values.size() - 1)];
    return rounded(std::lerp(slot_values[below], above, slot - std::floor(slot)), 10);
  };
  const double middle = (first + last) / 2;
  return {value_at(std::min(first + kSlotMargin, middle)), value_at(std::max(last - kSlotMargin, middle))};
}

QString number_label(double value, int digits, std::string_view unit) {
  const double size = std::abs(value) * (1 + 1e-12);
  if (unit == "s" && size >= 1e-12) {
    const int step = std::clamp(static_cast<int>(std::floor(std::log10(size) / 3)), -4, 0);
    return number_label(value / std::pow(1000, step), digits) + ' ' +
           std::array{"s", "ms", "µs", "ns", "ps"}[-step];
  }
  if (size >= 1e6 && size < 1e12) {
    return size < 1e9 ? number_label(value / 1e6, digits) + " M" : number_label(value / 1e9, digits) + " G";
  }
  const bool plain = value == 0 || (std::abs(value) >= 1e-4 && std::abs(value) < 1e9);
  if (!plain) {
    return QString::number(value, 'g', std::min(digits, 6))
        .replace("e-0", "e-")
        .replace("e+0", "e")
        .replace("e+", "e");
  }
  static const QLocale english(QLocale::English);
  return std::abs(value) >= std::pow(10, digits - 1)
             ? english.toString(value, 'f', 0)
             : english.toString(value == 0 ? 0.0 : value, 'g', digits);
}

Scale number_scale(Interval extent, bool logarithmic, Floor floor, const std::optional<Interval>& zoom,
                   double most_ticks, const std::string& label, const std::string& unit) {
  if (extent.low > extent.high) {
    return {};
  }
  const Interval range = padded(extent, logarithmic, floor);
  Scale scale{range.low, range.high, logarithmic};
  apply_zoom(scale, zoom);
  scale.ticks = round_ticks(scale, std::max(most_ticks, 3.0), unit);
  scale.label = axis_label(label, logarithmic);
  return scale;
}

Scale key_scale(const ChartData& data, bool in_slots, const std::optional<Interval>& zoom, double width) {
  if (data.x_values.empty()) {
    return {};
  }
  const QFontMetricsF font(chart_font(kAxisFontPixels));
  const auto label = [&](size_t slot) { return qt(abbreviated(data.x_values[slot])).simplified(); };
  std::vector<double> values = counted_from_one(data.x_values.size());
  // A reader can guess a missing number, but not a missing name.
  double room = font.height();
  if (data.x_is_numeric) {
    std::ranges::transform(data.x_values, values.begin(),
                           [](const Value& value) { return static_cast<double>(std::get<int64_t>(value)); });
    room = font.horizontalAdvance(label(values.size() - 1)) + kLabelGap;
  }
  in_slots = in_slots || !data.x_is_numeric;
  Scale scale = in_slots ? slot_scale(values, zoom) : spaced_scale(values, zoom, width, room);
  if (in_slots) {
    label_slots(scale, width / room, label);
  }
  // Names that are too long for their slots take more lines, or else are slanted.
  const double slot = width / (scale.high - scale.low) - kLabelGap / 2;
  const auto is_too_long = [&](const QString& text) { return font.horizontalAdvance(text) > slot; };
  std::vector<Tick> wrapped = data.x_is_numeric ? std::vector<Tick>() : scale.ticks;
  for (Tick& tick : wrapped) {
    const bool breaks_a_word =
        std::ranges::any_of(QString(tick.label).replace('-', "- ").split(' '), is_too_long);
    tick.label = wrap(tick.label, chart_font(kAxisFontPixels), static_cast<int>(std::min(slot, width)));
    scale.slanted = scale.slanted || breaks_a_word || tick.label.count('\n') > 2;
  }
  scale.ticks = scale.slanted || data.x_is_numeric ? scale.ticks : wrapped;
  scale.label = axis_label(data.x_label, scale.logarithmic);
  return scale;
}

Scale row_scale(const std::vector<std::string>& names, const std::optional<Interval>& zoom, double height) {
  constexpr double kPixelsPerName = 13;
  if (names.empty()) {
    return {};
  }
  Scale scale = slot_scale(counted_from_one(names.size()), zoom);
  label_slots(scale, height / kPixelsPerName, [&](size_t row) { return qt(names[row]).simplified(); });
  scale.has_grid = false;
  return scale;
}

}  // namespace mulbench::ui
