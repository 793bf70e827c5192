// Upright bars with their values. A log scale has no zero for a bar to rise from, so there they are dots.
#include <algorithm>

#include "app/ui/chart/lettering.h"
#include "app/ui/chart/panel.h"
#include "engine/support/lists.h"

namespace mulbench::ui {
namespace {

constexpr double kBarOfPitch = 0.84;
constexpr double kThinnestWithWhisker = 4;
constexpr double kLeastPitchForValues = 10;

bool suits_bars(const ChartData& /*data*/, const ChartSpec& spec) {
  return spec.kind == ChartKind::Bars;
}

// Bars that share an x stand side by side, a paper's next to the one of ours that it matches.
Marks place_bars(const ChartData& data, const ChartSpec& spec, std::optional<size_t> panel) {
  Marks marks =
      with_points({{}, spec.log_scale ? Sample::Marker : Sample::Bar, spec.log_scale, true}, data, panel);
  std::vector<int> counts(data.x_values.size());
  int fullest = data.ticks_name_series && counts.size() > 3 ? 1 : 2;
  for (const Mark& mark : marks.all()) {
    fullest = std::max(fullest, ++counts.at(static_cast<size_t>(mark.key)));
  }
  std::vector<std::pair<bool, size_t>> colours;
  std::multimap<size_t, size_t> by_colour;
  for (const ChartSeries& series : data.series) {
    const std::pair colour(series.kind == SeriesKind::Peer, series.colour);
    add_once(colours, colour);
    by_colour.emplace(index_of(colours, colour), by_colour.size());
  }
  const double pitch = 0.86 / fullest;
  marks.width = pitch * kBarOfPitch;
  std::vector<int> placed(counts.size());
  for (const auto& [colour, series] : by_colour) {
    for (Mark& mark : marks.by_series[series]) {
      const auto group = static_cast<size_t>(mark.key);
      mark.key += pitch * (placed[group]++ - (counts[group] - 1) / 2.0);
    }
  }
  return marks;
}

QString value_of(const ChartFigure& figure, const Mark& mark) {
  return number_label(mark.value, figure.spec.claim.empty() ? 3 : 4, figure.data.unit);
}

// The values stand upright where they would not fit side by side, and the scale leaves room for them.
void fit_bars(Panel& panel, const Marks& marks) {
  const ChartFigure& figure = panel.figure;
  panel.keys.fit_keys(figure.data, true);
  panel.keys.axis->grid()->setVisible(false);
  const double pitch = marks.width / kBarOfPitch * panel.keys.pixels_per_unit();
  panel.has_values = figure.spec.edits.bar_values && pitch >= kLeastPitchForValues;
  const QFontMetricsF font(chart_font(kLabelFontPixels));
  double longest = 0;
  for (const Mark& mark : marks.all()) {
    if (panel.has_values && panel.keys.shows(mark.key)) {
      longest = std::max(longest,
                         font.horizontalAdvance((figure.spec.y_range ? "▲ " : "") + value_of(figure, mark)));
    }
  }
  panel.values_upright = longest + 2 > pitch || !panel.has_values;
  panel.fit_values(marks, Floor::Zero,
                   !panel.has_values ? 0 : (panel.values_upright ? longest + 10 : font.height()));
}

// A bar that the scale cuts short always has its value, with an arrowhead, and that breaks its edge.
void label_bar(Panel& panel, const Mark& mark) {
  const bool upright = panel.values_upright;
  const bool is_cut = !panel.values.shows(mark.value);
  const bool is_over = mark.value > panel.values.high();
  if (!is_cut && !panel.has_values) {
    return;
  }
  QString text = value_of(panel.figure, mark);
  if (is_cut) {
    text = upright ? (is_over ? text + " ▶" : "◀ " + text) : (is_over ? "▲ " : "▼ ") + text;
  }
  const double reach =
      is_cut ? mark.value : std::max(mark.value, panel.interval_of(mark).value_or(Interval{}).high);
  const double top = std::clamp(reach, panel.values.low(), panel.values.high());
  // A zoom may leave no room above.
  const QSizeF size = QFontMetricsF(chart_font(kLabelFontPixels)).size(0, text);
  const bool hangs = panel.figure.spec.y_range && panel.pixel_at(mark.key, top).y() - panel.top() <
                                                      (upright ? size.width() : size.height());
  const Qt::Alignment anchor = upright ? Qt::AlignVCenter | (hangs ? Qt::AlignRight : Qt::AlignLeft)
                                       : Qt::AlignHCenter | (hangs ? Qt::AlignTop : Qt::AlignBottom);
  panel.add_label(mark.key, top, text, anchor, is_cut ? 1 : (panel.marks.logarithmic ? 12 : 3), upright)
      ->setBrush(hangs || is_cut ? panel.theme.surface : QBrush());
}

// With several bars to a column of pixels, only the tallest would show.
std::vector<std::vector<Mark>> bars_in_view(const Panel& panel, bool are_crowded) {
  std::vector<std::vector<Mark>> shown(panel.marks.by_series.size());
  std::vector<Mark> tallest(static_cast<size_t>(panel.keys.pixels()) + 1);
  const double per_key = panel.keys.pixels_per_unit();
  for (const Mark& mark : panel.marks.all()) {
    if (panel.keys.shows(mark.key) && !are_crowded) {
      shown[mark.series].push_back(mark);
    } else if (panel.keys.shows(mark.key)) {
      Mark& best = tallest[static_cast<size_t>((mark.key - panel.keys.low()) * per_key)];
      best = std::abs(mark.value) > std::abs(best.value) ? mark : best;
    }
  }
  std::erase_if(tallest, [](const Mark& mark) { return mark.value == 0; });
  std::ranges::for_each(tallest, [&](const Mark& mark) { shown[mark.series].push_back(mark); });
  return shown;
}

void draw_bars(Panel& panel) {
  const double pixels = panel.marks.width * panel.keys.pixels_per_unit();
  size_t series = 0;
  for (const std::vector<Mark>& marks : bars_in_view(panel, pixels < 1)) {
    panel.add_series(marks, style_of(panel.figure, series++));
    if (pixels >= kThinnestWithWhisker) {
      panel.add_whiskers(marks, panel.theme.text);
      std::ranges::for_each(marks, [&](const Mark& mark) { label_bar(panel, mark); });
    }
  }
}

}  // namespace

const Kind kBarsKind{suits_bars, place_bars, fit_bars, draw_bars};

}  // namespace mulbench::ui
