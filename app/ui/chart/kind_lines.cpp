// A line for each series, with a band for its intervals.
#include <algorithm>

#include "app/ui/chart/kind.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {

namespace {

// Past this many points in view, lines are thin and markers are few.
constexpr size_t kMostMarkers = 2000;
constexpr size_t kFewPoints = 16;  // a series of so few keeps all its markers
constexpr double kLeastMarkerGap = 5;

Marks place_lines(const ChartData& data, const ChartSpec& spec, std::optional<size_t> panel) {
  return plain_marks(data, panel, !data.x_is_numeric, false, spec.log_scale);
}

Frame fit_lines(const Scene& scene, const Zoom& zoom, QSizeF size) {
  Frame frame{key_scale(scene.data, scene.marks.x_is_index, zoom.x, size.width())};
  frame.y =
      value_scale(scene, frame.x, zoom.x || !scene.spec.baseline.empty() ? Floor::Data : Floor::BelowZero,
                  zoom.y, size.height());
  return frame;
}

// With one more to each side for the line to leave by, unless it would run into another panel.
std::span<const Mark> in_view(const Scene& scene, size_t series, const Scale& x) {
  const std::vector<Mark>& marks = scene.marks.by_series[series];
  const auto first = std::ranges::lower_bound(marks, x.low, {}, &Mark::x);
  const auto last = std::ranges::upper_bound(marks, x.high, {}, &Mark::x);
  const int more = scene.data.panels.empty() ? 1 : 0;
  return {first - (first == marks.begin() ? 0 : more), last + (last == marks.end() ? 0 : more)};
}

// A point whose neighbours have no interval gets a whisker instead.
void draw_bands(const Scene& scene, const Frame& frame, std::span<const Mark> marks, const QColor& colour,
                Plot& plot) {
  const auto has_interval = [&](const Mark& mark) {
    const std::optional<Interval>& interval = scene.point_of(mark).confidence;
    return interval && interval->low < interval->high;
  };
  for (auto first = std::ranges::find_if(marks, has_interval); first != marks.end();) {
    const auto last = std::find_if_not(first, marks.end(), has_interval);
    const std::vector<Whisker> stretch = whiskers_of(scene, frame, {first, last});
    Curve low;
    Curve high;
    for (const Whisker& each : stretch) {
      low.emplace_back(each.key, each.interval.low);
      high.emplace_back(each.key, each.interval.high);
    }
    if (stretch.size() == 1) {
      plot.whiskers(stretch, colour);
    } else {
      plot.band(low, high, faded(colour, 0.22F));
    }
    first = std::find_if(last, marks.end(), has_interval);
  }
}

// A ring, and a line to the further edge with the label along it.
void draw_crossovers(const Scene& scene, const Frame& frame, Plot& plot) {
  const QColor colour = scene.look.theme->muted;
  SeriesStyle ring{.marker_outline = QPen(colour, 1.2)};
  ring.marker.addEllipse(QPointF(), 7, 7);
  for (const auto& [label, x, y] : scene.data.crossovers) {
    if (frame.x.shows(x) && frame.y.shows(y)) {
      const bool is_low = frame.y.share_of(y) < 0.5;
      const double end = is_low ? frame.y.high : frame.y.low;
      plot.line({{x, y}, {x, end}}, QPen(colour, 1, Qt::DotLine));
      plot.markers({{x, y}}, ring);
      plot.label({{x, end},
                  qt(label),
                  Qt::AlignBottom | (is_low ? Qt::AlignRight : Qt::AlignLeft),
                  colour,
                  true,
                  2,
                  faded(scene.look.theme->surface, 0.8F)});
    }
  }
}

void draw_lines(const Scene& scene, const Frame& frame, Plot& plot) {
  size_t count = 0;
  size_t longest = 1;
  for (size_t series = 0; series < scene.data.series.size(); ++series) {
    count += in_view(scene, series, frame.x).size();
    longest = std::max(longest, in_view(scene, series, frame.x).size());
  }
  const bool dense = count > kMostMarkers;
  const double pitch = frame.area.width() / static_cast<double>(longest);
  const std::vector<SeriesStyle> styles =
      styles_of(scene.data, Sample::Line, scene.look, std::clamp(pitch / 36, 0.6, 1.0));
  for (size_t number = 0; number < styles.size(); ++number) {
    const ChartSeries& series = scene.data.series[number];
    const SeriesStyle& style = styles[number];
    const std::span<const Mark> marks = in_view(scene, number, frame.x);
    if (!dense) {
      draw_bands(scene, frame, marks, style.marker_outline.color(), plot);
    }
    plot.line(series.fit, QPen(style.line.color(), 0.6));
    if (style.line.style() != Qt::NoPen) {
      // Qt draws a line of one device pixel many times faster than a wider one.
      plot.line(curve_of(marks),
                dense ? QPen(style.line.color(), scene.look.medium == Medium::Window ? 0 : 0.7) : style.line,
                series.label);
    }
    const bool is_crowded = (dense || pitch < kLeastMarkerGap) && marks.size() > kFewPoints;
    Curve marked;
    for (size_t i = 0; i < marks.size(); i += is_crowded ? marks.size() / (kFewPoints / 2) : 1) {
      marked.emplace_back(marks[i].x, marks[i].y);
    }
    plot.markers(marked, style, series.label);
  }
  draw_crossovers(scene, frame, plot);
}

}  // namespace

const Kind kLinesKind{[](const ChartData&, const ChartSpec&) { return true; },
                      Sample::Line,
                      place_lines,
                      fit_lines,
                      marker_box,
                      draw_lines};

}  // namespace mulbench::ui
