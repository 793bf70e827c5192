// A line for each series, with a band for its intervals.
#include <algorithm>

#include "app/ui/chart/panel.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

// Past this many points in view, lines are thin and markers are few.
constexpr size_t kMostMarkers = 2000;
constexpr int kFewPoints = 16;  // a series of so few keeps all its markers
constexpr double kLeastMarkerGap = 5;

Marks place_lines(const ChartData& data, const ChartSpec& spec, std::optional<size_t> panel) {
  return with_points({.logarithmic = spec.log_scale, .in_slots = !data.x_is_numeric}, data, panel);
}

void fit_lines(Panel& panel, const Marks& marks) {
  const ChartSpec& spec = panel.figure.spec;
  panel.keys.fit_keys(panel.figure.data, marks.in_slots);
  panel.fit_values(marks, spec.x_range || !spec.baseline.empty() ? Floor::Data : Floor::BelowZero);
}

// With one more to each side for the line to leave by, unless it would run into another panel.
std::span<const Mark> in_view(const Panel& panel, const std::vector<Mark>& marks) {
  const auto first = std::ranges::lower_bound(marks, panel.keys.low(), {}, &Mark::key);
  const auto last = std::ranges::upper_bound(marks, panel.keys.high(), {}, &Mark::key);
  const int more = panel.figure.panels.size() == 1 ? 1 : 0;
  return {first - (first == marks.begin() ? 0 : more), last + (last == marks.end() ? 0 : more)};
}

// A point whose neighbours have no interval gets a whisker instead.
void draw_bands(Panel& panel, std::span<const Mark> marks, const QColor& colour) {
  for (auto next = marks.begin(); next != marks.end(); next += next == marks.end() ? 0 : 1) {
    Curve low;
    Curve high;
    for (; next != marks.end() && panel.interval_of(*next); ++next) {
      low.emplace_back(next->key, panel.interval_of(*next)->low);
      high.emplace_back(next->key, panel.interval_of(*next)->high);
    }
    if (low.size() == 1) {
      panel.add_whiskers({next - 1, next}, colour);
    } else if (!low.empty()) {
      QCPGraph* band = panel.add_graph(high);
      band->setLineStyle(QCPGraph::lsLine);
      band->setBrush(faded(colour, 0.22F));
      band->setChannelFillGraph(panel.add_graph(low));
      band->channelFillGraph()->setLineStyle(QCPGraph::lsLine);
    }
  }
}

// A ring, and a line to the further edge with the label along it.
void draw_crossovers(Panel& panel) {
  QPainterPath ring;
  ring.addEllipse(QPointF(), 7, 7);
  for (const auto& [label, x, y] : panel.figure.data.crossovers) {
    if (panel.keys.shows(x) && panel.values.shows(y)) {
      const bool is_low = panel.pixel_at(x, y).y() > panel.area().center().y();
      const double end = is_low ? panel.values.high() : panel.values.low();
      panel.add_graph({{x, y}, {x, end}}, QPen(panel.theme.muted, 1, Qt::DotLine));
      panel.add_graph({{x, y}}, Qt::NoPen, {ring, QPen(panel.theme.muted, 1.2)});
      panel
          .add_label(x, end, qt(label), Qt::AlignBottom | (is_low ? Qt::AlignRight : Qt::AlignLeft), 2, true)
          ->setBrush(faded(panel.theme.surface, 0.8F));
    }
  }
}

void draw_lines(Panel& panel) {
  size_t count = 0;
  size_t longest = 1;
  for (const std::vector<Mark>& series : panel.marks.by_series) {
    count += in_view(panel, series).size();
    longest = std::max(longest, in_view(panel, series).size());
  }
  const bool dense = count > kMostMarkers;
  const double pitch = panel.keys.pixels() / static_cast<double>(longest);
  for (size_t series = 0; series < panel.marks.by_series.size(); ++series) {
    SeriesStyle style = style_of(panel.figure, series, std::clamp(pitch / 36, 0.6, 1.0));
    const std::span<const Mark> marks = in_view(panel, panel.marks.by_series[series]);
    if (!dense) {
      draw_bands(panel, marks, style.marker.pen().color());
    } else if (style.line.style() != Qt::NoPen) {
      // Qt draws a line of one device pixel many times faster than a wider one.
      style.line = QPen(style.line.color(), panel.figure.look.medium == Medium::Window ? 0 : 0.7);
    }
    panel.add_graph(panel.figure.data.series[series].fit, QPen(style.line.color(), 0.6));
    auto& line = dynamic_cast<QCPGraph&>(*panel.add_series(marks, style));
    if ((dense || pitch < kLeastMarkerGap) && marks.size() > kFewPoints) {
      line.setScatterSkip(line.dataCount() / (kFewPoints / 2) - 1);
    }
  }
  draw_crossovers(panel);
}

}  // namespace

const Kind kLinesKind{[](const ChartData&, const ChartSpec&) { return true; }, place_lines, fit_lines,
                      draw_lines};

}  // namespace mulbench::ui
