#include "app/ui/chart/scale.h"

#include <algorithm>
#include <numeric>

#include <QLocale>

#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

constexpr double kLabelGap = 12;
constexpr double kSlotMargin = 0.5;
// With more x values in view than this, round numbers label the axis better than the values do.
constexpr size_t kMostKeyTicks = 64;

std::vector<Tick> linear_ticks(double low, double high, double most_ticks) {
  const double least_step = (high - low) / most_ticks;
  const double decade = std::pow(10, std::floor(std::log10(least_step)));
  double step = decade;
  for (const double factor : {2.0, 2.5, 5.0, 10.0}) {
    // Counts should not get ticks between the whole numbers.
    step = step < least_step && (factor != 2.5 || decade >= 10) ? decade * factor : step;
  }
  std::vector<Tick> ticks;
  for (int i = 0; i <= most_ticks; ++i) {
    if (const double at = (std::ceil(low / step) + i) * step; at <= high) {
      ticks.push_back({at, number_label(at)});
    }
  }
  return ticks;
}

std::vector<Tick> log_ticks(double low, double high, double most_ticks) {
  const double decades = std::log10(high) - std::log10(low);
  if (decades < 0.5) {
    return linear_ticks(low, high, most_ticks);
  }
  std::vector<double> factors = {1};
  if (decades < 1) {
    factors = {1, 1.5, 2, 3, 5, 7};
  } else if (decades * 3 <= most_ticks * 1.2 || decades < 2) {
    factors = {1, 2, 5};
  }
  std::vector<Tick> ticks;
  const int stride = std::max(1, static_cast<int>(std::ceil(decades / (most_ticks * 1.2))));
  for (auto power = static_cast<int>(std::floor(std::log10(low))); power <= std::log10(high);
       power += stride) {
    for (const double factor : factors) {
      if (const double at = factor * std::pow(10, power); at >= low && at <= high) {
        ticks.push_back({at, number_label(at)});
      }
    }
  }
  return ticks;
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
  if (std::isfinite(zoom->high - low)) {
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
    scale.ticks = linear_ticks(scale.low, scale.high, std::max(2.0, width / room_per_label / 1.5));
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

QString axis_label(const std::string& text, const Scale& scale) {
  const QString label = qt(text).simplified();
  return (label.endsWith(" (s)") ? label.chopped(4) : label) + (scale.logarithmic ? ", log scale" : "");
}

Scale number_scale(Interval extent, bool logarithmic, Floor floor, const std::optional<Interval>& zoom,
                   double most_ticks) {
  if (extent.low > extent.high) {
    return {};
  }
  const Interval range = padded(extent, logarithmic, floor);
  Scale scale{range.low, range.high, logarithmic};
  apply_zoom(scale, zoom);
  scale.ticks = (logarithmic ? log_ticks : linear_ticks)(scale.low, scale.high, std::max(most_ticks, 3.0));
  return scale;
}

Scale key_scale(const ChartData& data, bool in_slots, const std::optional<Interval>& zoom, double width,
                const QFontMetricsF& font) {
  if (data.x_values.empty()) {
    return {};
  }
  const auto label = [&](size_t slot) { return qt(abbreviated(data.x_values[slot])).simplified(); };
  std::vector<double> values = counted_from_one(data.x_values.size());
  if (data.x_is_numeric) {
    std::ranges::transform(data.x_values, values.begin(),
                           [](const Value& value) { return static_cast<double>(std::get<int64_t>(value)); });
    const double room = font.horizontalAdvance(label(values.size() - 1)) + kLabelGap;
    if (!in_slots) {
      return spaced_scale(values, zoom, width, room);
    }
    Scale scale = slot_scale(std::move(values), zoom);
    label_slots(scale, width / room, label);
    return scale;
  }
  // A reader can guess a missing number, but not a missing name.
  Scale scale = slot_scale(std::move(values), zoom);
  label_slots(scale, width / font.height(), label);
  scale.slanted = std::ranges::any_of(scale.ticks, [&](const Tick& tick) {
    return font.horizontalAdvance(tick.label) + kLabelGap / 2 > width / (scale.high - scale.low);
  });
  return scale;
}

Scale row_scale(size_t count, const std::function<QString(size_t)>& label,
                const std::optional<Interval>& zoom, double most_ticks) {
  if (count == 0) {
    return {};
  }
  Scale scale = slot_scale(counted_from_one(count), zoom);
  label_slots(scale, most_ticks, label);
  return scale;
}

}  // namespace mulbench::ui
