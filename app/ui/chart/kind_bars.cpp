// Upright bars with their values. A log scale has no zero for a bar to rise from, so there they are dots.
#include <algorithm>

#include "app/ui/chart/kind.h"
#include "app/ui/chart/lettering.h"
#include "engine/support/lists.h"

namespace mulbench::ui {

namespace {

constexpr double kBarOfPitch = 0.84;
constexpr double kThinnestWithWhisker = 4;
constexpr double kLeastPitchForValues = 10;

// Bars that share an x stand side by side, a paper's next to the one of ours that it matches.
Marks place_bars(const ChartData& data, const ChartSpec& spec, std::optional<size_t> panel) {
  Marks marks = plain_marks(data, panel, true, false, spec.log_scale);
  std::vector<int> counts(data.x_values.size());
  int fullest = data.ticks_name_series && counts.size() > 3 ? 1 : 2;
  std::vector<std::pair<bool, size_t>> colours;
  std::vector<std::pair<size_t, size_t>> order;
  for (size_t series = 0; series < data.series.size(); ++series) {
    for (const Mark& mark : marks.by_series[series]) {
      fullest = std::max(fullest, ++counts.at(static_cast<size_t>(mark.x)));
    }
    const std::pair colour(data.series[series].kind == SeriesKind::Peer, data.series[series].colour);
    add_once(colours, colour);
    order.emplace_back(index_of(colours, colour), series);
  }
  const double pitch = 0.86 / fullest;
  marks.bar_width = pitch * kBarOfPitch;
  std::ranges::sort(order);
  std::vector<int> placed(counts.size());
  for (const auto& [colour, series] : order) {
    for (Mark& mark : marks.by_series[series]) {
      const auto group = static_cast<size_t>(mark.x);
      mark.x += pitch * (placed[group]++ - (counts[group] - 1) / 2.0);
    }
  }
  return marks;
}

QString value_of(const Scene& scene, const Mark& mark) {
  return number_label(mark.y, scene.spec.claim.empty() ? 3 : 4, scene.data.unit);
}

// The values stand upright where they would not fit side by side, and the scale leaves room for them.
Frame fit_bars(const Scene& scene, const Zoom& zoom, QSizeF size) {
  Frame frame{key_scale(scene.data, true, zoom.x, size.width())};
  frame.x.has_grid = false;
  const double pitch = scene.marks.bar_width / kBarOfPitch * size.width() / (frame.x.high - frame.x.low);
  frame.has_values = scene.spec.edits.bar_values && pitch >= kLeastPitchForValues;
  const QFontMetricsF font(chart_font(kLabelFontPixels));
  double longest = 0;
  for (const auto& series : scene.marks.by_series) {
    for (const Mark& mark : series) {
      longest = frame.has_values && frame.x.shows(mark.x)
                    ? std::max(longest, font.horizontalAdvance((zoom.y ? "▲ " : "") + value_of(scene, mark)))
                    : longest;
    }
  }
  frame.values_upright = longest + 2 > pitch;
  frame.y = value_scale(scene, frame.x, Floor::Zero, zoom.y, size.height());
  if (frame.has_values && !zoom.y) {
    const double room = std::min((frame.values_upright ? longest + 10 : font.height()) / size.height(), 0.4);
    frame.y = value_scale(scene, frame.x, Floor::Zero,
                          Interval{frame.y.low, frame.y.at_share(1 / (1 - room))}, size.height());
  }
  return frame;
}

QRectF bar_box(const Frame& frame, const Marks& marks, const Mark& mark) {
  return frame.between({mark.x - marks.bar_width / 2, 0}, {mark.x + marks.bar_width / 2, mark.y})
      .adjusted(0, -2, 0, 2);
}

// A bar that the scale cuts short always has its value, with an arrowhead, and that breaks its edge.
void label_bar(const Scene& scene, const Frame& frame, const Mark& mark, Plot& plot) {
  const Theme& theme = *scene.look.theme;
  const bool upright = frame.values_upright || !frame.has_values;
  const auto anchor = [&](bool hangs) -> Qt::Alignment {
    return upright ? Qt::AlignVCenter | (hangs ? Qt::AlignRight : Qt::AlignLeft)
                   : Qt::AlignHCenter | (hangs ? Qt::AlignTop : Qt::AlignBottom);
  };
  const std::optional<Interval>& interval = scene.point_of(mark).confidence;
  if (!frame.y.shows(mark.y)) {
    const bool is_over = mark.y > frame.y.high;
    const QString text = upright ? (is_over ? value_of(scene, mark) + " ▶" : "◀ " + value_of(scene, mark))
                                 : (is_over ? "▲ " : "▼ ") + value_of(scene, mark);
    plot.label({{mark.x, is_over ? frame.y.high : frame.y.low},
                text,
                anchor(is_over),
                theme.muted,
                upright,
                1,
                theme.surface});
  } else if (frame.has_values) {
    const double top = std::min(std::max({mark.y, interval ? interval->high : 0, frame.y.low}), frame.y.high);
    // A zoom may leave no room above.
    const QSizeF size = QFontMetricsF(chart_font(kLabelFontPixels)).size(0, value_of(scene, mark));
    const bool hangs =
        scene.spec.y_range && frame.up(top) - frame.area.top() < (upright ? size.width() : size.height());
    plot.label({{mark.x, top},
                value_of(scene, mark),
                anchor(hangs),
                theme.muted,
                upright,
                scene.marks.logarithmic ? 9 : 3,
                hangs ? theme.surface : QColor()});
  }
}

// With several bars to a column of pixels, only the tallest would show.
void keep_tallest(Marks& shown, const Frame& frame) {
  const auto column = [&](const Mark& mark) {
    return static_cast<size_t>(frame.x.share_of(mark.x) * frame.area.width());
  };
  std::vector<Mark> tallest(static_cast<size_t>(frame.area.width()) + 1);
  for (std::vector<Mark>& series : shown.by_series) {
    for (const Mark& mark : std::exchange(series, {})) {
      Mark& best = tallest[column(mark)];
      best = std::abs(mark.y) > std::abs(best.y) ? mark : best;
    }
  }
  for (const Mark& mark : tallest) {
    if (mark.y != 0) {
      shown.by_series[mark.series].push_back(mark);
    }
  }
}

void draw_bars(const Scene& scene, const Frame& frame, Plot& plot) {
  const bool as_dots = scene.marks.logarithmic;
  const std::vector<SeriesStyle> styles =
      styles_of(scene.data, as_dots ? Sample::Marker : Sample::Bar, scene.look);
  const double per_pixel = (frame.x.high - frame.x.low) / frame.area.width();
  const double pixels = scene.marks.bar_width / per_pixel;
  Marks shown = scene.marks;
  for (std::vector<Mark>& series : shown.by_series) {
    std::erase_if(series, [&](const Mark& mark) { return !frame.x.shows(mark.x); });
  }
  if (pixels < 1) {
    keep_tallest(shown, frame);
  }
  for (size_t series = 0; series < styles.size(); ++series) {
    const std::vector<Mark>& marks = shown.by_series[series];
    if (as_dots) {
      plot.markers(curve_of(marks), styles[series], scene.data.series[series].label);
    } else {
      std::vector<Bar> bars(marks.size());
      std::ranges::transform(marks, bars.begin(), [](const Mark& mark) { return Bar{mark.x, mark.y}; });
      plot.bars(bars, std::max(pixels, 1.0) * per_pixel, styles[series], scene.data.series[series].label);
    }
    if (pixels >= kThinnestWithWhisker) {
      plot.whiskers(whiskers_of(scene, frame, marks), scene.look.theme->text);
      std::ranges::for_each(marks, [&](const Mark& mark) { label_bar(scene, frame, mark, plot); });
    }
  }
}

}  // namespace

const Kind kBarsKind{[](const ChartData&, const ChartSpec& spec) { return spec.kind == ChartKind::Bars; },
                     Sample::Bar,
                     place_bars,
                     fit_bars,
                     bar_box,
                     draw_bars};
const Kind kLogBarsKind{
    [](const ChartData&, const ChartSpec& spec) { return spec.kind == ChartKind::Bars && spec.log_scale; },
    Sample::Marker,
    place_bars,
    fit_bars,
    marker_box,
    draw_bars};

}  // namespace mulbench::ui
