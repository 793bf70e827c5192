#include "app/ui/chart/scale.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "app/ui/chart/lettering.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

constexpr double kLabelGap = 12;
constexpr double kSlotMargin = 0.5;
constexpr int kMostNameLines = 3;
// With more x values in view than this, round numbers label the axis better than the values do.
constexpr size_t kMostKeyTicks = 64;

class NumberTicker : public QCPAxisTickerLog {
 public:
  NumberTicker(bool logarithmic, double most_ticks) : logarithmic_(logarithmic) {
    setTickCount(std::max(2, static_cast<int>(most_ticks * 0.8)));
  }

 private:
  // Without QCustomPlot's steps of 2.5, which would put ticks between the whole numbers of a count.
  double getTickStep(const QCPRange& range) override {
    double magnitude = 0;
    const double mantissa = getMantissa(range.size() / mTickCount, &magnitude);
    return pickClosest(mantissa, {1, 2, 5, 10}) * magnitude;
  }

  QVector<double> createTickVector(double step, const QCPRange& range) override {
    const double decades = logarithmic_ ? std::log10(range.upper) - std::log10(range.lower) : 0;
    if (decades < 0.5) {
      return QCPAxisTicker::createTickVector(step, range);  // NOLINT(bugprone-parent-virtual-call)
    }
    if (decades >= 2.4 && 2 * decades > mTickCount) {
      return QCPAxisTickerLog::createTickVector(step, range);
    }
    QVector<double> ticks;  // where powers of ten would be too few
    for (int power = qFloor(std::log10(range.lower)); power <= std::log10(range.upper); ++power) {
      ticks << std::pow(10, power) << 2 * std::pow(10, power) << 5 * std::pow(10, power);
    }
    return ticks;
  }

  bool logarithmic_;
};

QCPRange padded(Interval extent, const Numbers& numbers, double pixels) {
  const Floor floor = numbers.floor;
  const double headroom = 1 / (1 - std::min(numbers.headroom / pixels, 0.4));
  if (numbers.logarithmic) {
    const double margin =
        std::max(floor == Floor::Data ? 1.15 : 1.4, std::pow(extent.high / extent.low, 0.05));
    const double low = extent.low / margin;
    return {low, low * std::pow(extent.high * margin / low, headroom)};
  }
  if (floor != Floor::Data) {
    widen(extent, 0);
  }
  extent.high += extent.low == extent.high ? std::max(1.0, std::abs(extent.high) / 10) : 0;
  const double margin = (extent.high - extent.low) * 0.05;
  const double low =
      floor == Floor::Zero && extent.low == 0 ? 0 : extent.low - margin * (floor == Floor::Data ? 1 : 0.7);
  return {low, std::lerp(low, extent.high + margin, headroom)};
}

double slot_of(const std::vector<double>& values, double value) {
  const auto above = std::ranges::upper_bound(values, value);
  if (above == values.begin() || above == values.end()) {
    return above == values.begin() ? 0 : static_cast<double>(values.size() - 1);
  }
  return static_cast<double>(above - values.begin()) - (*above - value) / (*above - above[-1]);
}

std::vector<double> counted_from_one(size_t count) {
  std::vector<double> places(count);
  std::iota(places.begin(), places.end(), 1);
  return places;
}

// Such as 1, 2, 4, 8, 16, which would pile up at the left of a linear axis.
bool is_geometric(const std::vector<double>& values) {
  constexpr double kWidestLinearSpan = 200;
  const auto under_double = [](double a, double b) { return b < 2 * a; };
  return values.size() >= 5 && values.front() > 0 &&
         (std::ranges::adjacent_find(values, under_double) == values.end() ||
          (values.size() <= kMostKeyTicks && values[1] * kWidestLinearSpan < values.back()));
}

// To a thousandth of `width`, which keeps the numbers of a zoom short.
double rounded(double value, double width) {
  const double digits = 4 - std::floor(std::log10(width)) + std::floor(std::log10(std::abs(value)));
  return value == 0 ? 0
                    : QString::number(value, 'g', static_cast<int>(std::clamp(digits, 1.0, 17.0))).toDouble();
}

}  // namespace

Scale::Scale(QCPAxis* shown, const Theme& theme, std::optional<Interval> zoom,
             std::optional<std::string> own_label)
    : axis(shown), zoom_(zoom), own_label_(std::move(own_label)), name_colour_(theme.text) {
  own_ticks();
  axis->setTickLabelFont(chart_font(kAxisFontPixels));
  axis->setTickLabelColor(theme.muted);
  axis->setTickLabelPadding(6);
  axis->setTickLength(0);
  axis->setSubTicks(false);
  // With no pen an SVG gets a black dot for each tick, and with a transparent one a PDF gets invalid paths.
  axis->setTickPen(QPen(theme.grid, 1, Qt::SolidLine, Qt::FlatCap));
  axis->setBasePen(Qt::NoPen);
  axis->grid()->setPen(QPen(theme.grid, 1));
  axis->grid()->setZeroLinePen(QPen(theme.disabled, 1));
  axis->setPadding(2);
  axis->setLabelFont(chart_font(kAxisFontPixels));
  axis->setLabelColor(theme.text);
}

double Scale::pixels() const {
  return std::max(is_upright() ? axis->axisRect()->height() : axis->axisRect()->width(), 50);
}

QMap<double, QString>& Scale::own_ticks() {
  const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
  axis->setTicker(ticker);
  return ticker->ticks();
}

// A log scale keeps its own foot where the zoom reaches zero. A zoom with no width is widened to show its
// value.
void Scale::set_range(const QCPRange& whole, QCPRange shown, bool logarithmic) {
  whole_ = whole;
  if (zoom_ && slot_values_.empty() && (!logarithmic || zoom_->high > 0)) {
    const double low = logarithmic && zoom_->low <= 0 ? std::min(shown.lower, zoom_->high / 10) : zoom_->low;
    const double margin = zoom_->high - low > std::abs(low) * 1e-9 ? 0 : (low == 0 ? 1 : std::abs(low) / 100);
    shown = QCPRange::validRange(low - margin, zoom_->high + margin)
                ? QCPRange(low - margin, zoom_->high + margin)
                : shown;
  }
  axis->setRange(shown);
  axis->setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
}

// Says so if the scale is logarithmic. Seconds are left to the ticks.
void Scale::set_label(const std::string& usual) {
  const std::string text = usual.substr(0, usual.size() - (usual.ends_with(" (s)") ? 4 : 0)) +
                           (is_logarithmic() ? ", log scale" : "");
  axis->setLabel(wrap(qt(own_label_.value_or(text)).simplified(), axis->labelFont(), qRound(pixels()) + 16));
}

// About so many pixels apart, without those whose labels would touch the one before.
void Scale::set_round_ticks(double spacing, std::string_view unit) {
  QVector<double> places;
  for (int more = 0; places.size() < 2 && more < 8; ++more) {
    NumberTicker(is_logarithmic(), pixels() / spacing + more)
        .generate(axis->range(), {}, 'g', 6, places, nullptr, nullptr);
  }
  const QFontMetricsF font(axis->tickLabelFont());
  QMap<double, QString>& ticks = own_ticks();
  double free_from = -HUGE_VAL;
  for (const double at : places) {
    const QString label = number_label(at, 9, unit);
    const double reach = (is_upright() ? font.ascent() : font.horizontalAdvance(label) + kLabelGap) / 2;
    if (const double pixel = std::abs(axis->coordToPixel(at) - axis->coordToPixel(low()));
        pixel - reach >= free_from) {
      ticks[at] = label;
      free_from = pixel + reach;
    }
  }
}

void Scale::fit_numbers(const Numbers& numbers, const std::string& label, const std::string& unit) {
  if (numbers.all.low <= numbers.all.high) {
    const Interval shown = numbers.shown.low <= numbers.shown.high ? numbers.shown : numbers.all;
    set_range(padded(numbers.all, numbers, pixels()), padded(shown, numbers, pixels()), numbers.logarithmic);
    set_round_ticks(is_upright() ? 34 : 64, unit);
    set_label(label);
  }
}

// `room` is what one name needs along the axis.
void Scale::fit_slots(std::vector<double> values, double room, const std::function<QString(size_t)>& name) {
  slot_values_ = std::move(values);
  const Interval all{slot_values_.front(), slot_values_.back()};
  const auto range_of = [this](Interval span) {
    return QCPRange(slot_of(slot_values_, span.low) - kSlotMargin,
                    slot_of(slot_values_, span.high) + kSlotMargin);
  };
  set_range(range_of(all), range_of(zoom_.value_or(all)), false);
  axis->setTickLabelColor(name_colour_);
  QMap<double, QString>& ticks = own_ticks();
  if (zoom_ && (zoom_->high < all.low || zoom_->low > all.high)) {
    axis->moveRange(zoom_->high < all.low ? -1 : 1);  // off the nearest slot, which was not asked for
    return;
  }
  for (int slot = qCeil(low()); slot < high(); slot += qCeil(room / pixels_per_unit())) {
    ticks[slot] = name(slot);
  }
  // A slot whose middle is out of view has its name under what is left of it, if that fits.
  for (const double end : {low(), high()}) {
    const int slot = std::clamp(qRound(end), 0, static_cast<int>(slot_values_.size()) - 1);
    const QCPRange left(end, slot + (end == low() ? kSlotMargin : -kSlotMargin));
    const QSizeF size = QFontMetricsF(axis->tickLabelFont()).size(0, name(slot));
    if (!shows(slot) && left.size() * pixels_per_unit() > (is_upright() ? size.height() : size.width())) {
      ticks[left.center()] = name(slot);
    }
  }
}

void Scale::fit_spaced(const std::vector<double>& values, double room) {
  const double first = values.front();
  const double last = values.back();
  const bool logarithmic = is_geometric(values);
  const double margin =
      logarithmic ? std::pow(last / first, 0.04) : (first == last ? kSlotMargin : (last - first) * 0.04);
  const QCPRange whole =
      logarithmic ? QCPRange(first / margin, last * margin) : QCPRange(first - margin, last + margin);
  set_range(whole, whole, logarithmic);
  const std::span shown(std::ranges::lower_bound(values, low()), std::ranges::upper_bound(values, high()));
  if (shown.empty() || shown.size() > kMostKeyTicks) {
    set_round_ticks(1.5 * room, {});
    return;
  }
  // Where labels would collide, counting down in a power of two keeps the round ones: 1024, 896, 768 rather
  // than 32, 128, 224.
  const auto gap = [&](double a, double b) { return logarithmic ? std::log2(b / a) : b - a; };
  const double needed = gap(low(), high()) * room / pixels();
  const auto collide = [&](double a, double b) { return gap(a, b) < needed * 0.85; };
  const double least =
      std::ranges::adjacent_find(shown, collide) == shown.end() ? 0 : std::exp2(std::ceil(std::log2(needed)));
  QMap<double, QString>& ticks = own_ticks();
  for (const double value : std::views::reverse(shown)) {
    if (ticks.isEmpty() || gap(value, ticks.firstKey()) >= least) {
      ticks[value] = QString::number(value, 'f', 0);
    }
  }
}

void Scale::fit_keys(const ChartData& data, bool in_slots) {
  constexpr int kLongestSlanted = 200;
  if (data.x_values.empty()) {
    return;
  }
  const QFontMetricsF font(axis->tickLabelFont());
  const auto name = [&](size_t slot) { return qt(abbreviated(data.x_values[slot])).simplified(); };
  std::vector<double> values = counted_from_one(data.x_values.size());
  if (data.x_is_numeric) {
    std::ranges::transform(data.x_values, values.begin(),
                           [](const Value& value) { return static_cast<double>(std::get<int64_t>(value)); });
    const double room = font.horizontalAdvance(name(values.size() - 1)) + kLabelGap;
    in_slots ? fit_slots(values, room, name) : fit_spaced(values, room);
  } else {
    // A reader can guess a missing number, but not a missing name. So long ones take more lines, or are
    // slanted.
    bool slants = false;
    fit_slots(values, font.height(), [&](size_t slot) {
      const double width = std::min(pixels_per_unit() - kLabelGap / 2, pixels());
      const QStringList words = name(slot).replace('-', "- ").split(' ');
      QString wrapped = wrap(name(slot), axis->tickLabelFont(), static_cast<int>(width));
      slants = slants || wrapped.count('\n') >= kMostNameLines ||
               std::ranges::any_of(words,
                                   [&](const QString& word) { return font.horizontalAdvance(word) > width; });
      return wrapped;
    });
    if (slants) {
      fit_slots(values, font.height(),
                [&](size_t slot) { return font.elidedText(name(slot), Qt::ElideMiddle, kLongestSlanted); });
    }
    axis->setTickLabelRotation(slants ? -35 : 0);
  }
  set_label(data.x_label);
}

void Scale::fit_rows(const std::vector<Value>& names, bool roomy) {
  constexpr int kLineHeight = 16;
  const int width = axis->axisRect()->outerRect().width() / 2;
  const auto name = [&](size_t row) {
    const QString text = qt(to_string(names[row])).simplified();
    const QString wrapped = wrap(text, axis->tickLabelFont(), width);
    return wrapped.count('\n') < (roomy ? kMostNameLines : 1)
               ? wrapped
               : QFontMetrics(axis->tickLabelFont()).elidedText(text, Qt::ElideMiddle, width);
  };
  qsizetype lines = 0;
  for (size_t row = 0; roomy && row < names.size(); ++row) {
    lines = std::max(lines, 1 + name(row).count('\n'));
  }
  if (roomy) {
    axis->axisRect()->setMinimumSize(50, std::max(static_cast<int>(kLineHeight * lines * names.size()), 80));
  }
  if (!names.empty()) {
    fit_slots(counted_from_one(names.size()), kLineHeight - 3, name);
  }
  axis->setRangeReversed(true);
  axis->grid()->setVisible(false);
  set_label({});
}

std::optional<Interval> Scale::zoom_between(double from, double to) const {
  constexpr double kNarrowestZoom = 1e-6;
  const auto even = [this](double at) { return is_logarithmic() ? std::log(at) : at; };
  const QCPRange whole(even(whole_.lower), even(whole_.upper));
  QCPRange shown(even(axis->pixelToCoord(from)), even(axis->pixelToCoord(to)));
  if (!(shown.size() < 0.995 * whole.size())) {
    return std::nullopt;
  }
  shown.expand(shown.lower + kNarrowestZoom * whole.size());
  const auto [first, last] = shown.bounded(whole.lower, whole.upper);
  if (is_logarithmic()) {
    const double width = std::min(std::exp(first), std::exp(last) - std::exp(first));
    return Interval{rounded(std::exp(first), width), rounded(std::exp(last), width)};
  }
  if (slot_values_.empty()) {
    return Interval{rounded(first, last - first), rounded(last, last - first)};
  }
  const auto value_at = [this](double slot) {
    const auto below =
        static_cast<size_t>(std::clamp(slot, 0.0, static_cast<double>(slot_values_.size() - 1)));
    const double above = slot_values_[std::min(below + 1, slot_values_.size() - 1)];
    return rounded(std::lerp(slot_values_[below], above, std::max(slot - static_cast<double>(below), 0.0)),
                   10);
  };
  const double middle = (first + last) / 2;
  return Interval{value_at(std::min(first + kSlotMargin, middle)),
                  value_at(std::max(last - kSlotMargin, middle))};
}

}  // namespace mulbench::ui
