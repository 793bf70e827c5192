// Bars that lie on their side, so that long names can be read: stacks, and runs of different studies.
#include <algorithm>

#include "app/ui/chart/kind.h"

namespace mulbench::ui {

namespace {

constexpr double kLeastHeightForValues = 11;
constexpr int kRoomForValues = 52;

bool suits_rows(const ChartData& data, const ChartSpec& spec) {
  return data.across_studies || spec.kind == ChartKind::Stacked;
}

// Parts below zero stack to the left. They add up only on a linear scale.
Marks place_rows(const ChartData& data, const ChartSpec& spec, std::optional<size_t> panel) {
  Marks marks = plain_marks(data, panel, true, false, spec.log_scale && data.across_studies);
  marks.bar_width = 0.72;
  std::ranges::transform(data.x_values, std::back_inserter(marks.rows),
                         [](const Value& name) { return to_string(name); });
  std::vector<Interval> ends(data.x_values.size());
  for (auto& series : marks.by_series) {
    for (Mark& mark : series) {
      Interval& row = ends.at(static_cast<size_t>(mark.x));
      double& end = mark.y < 0 ? row.low : row.high;
      mark = {mark.series, mark.point, end + mark.y, mark.x, end};
      end = mark.x;
    }
  }
  return marks;
}

Frame fit_rows(const Scene& scene, const Zoom& zoom, QSizeF size) {
  Frame frame{.y = row_scale(scene.marks.rows, zoom.y, size.height()),
              .downwards = true,
              .right_margin = kRoomForValues};
  frame.x = value_scale(scene, frame.y, Floor::Zero, zoom.x, size.width(), true);
  frame.has_values =
      scene.spec.edits.bar_values && size.height() / (frame.y.high - frame.y.low) >= kLeastHeightForValues;
  return frame;
}

QRectF row_box(const Frame& frame, const Marks& marks, const Mark& mark) {
  return frame.between({mark.base, mark.y - marks.bar_width / 2}, {mark.x, mark.y + marks.bar_width / 2});
}

// In a stack the series is the part, so a bar that is not ours shows it by its own paler fill.
SeriesStyle in_outline(SeriesStyle style) {
  style.hatch_colour = style.bar_fill.color().darker(130);
  style.bar_outline = QPen(style.hatch_colour, 1);
  style.bar_fill = faded(style.bar_fill.color(), 0.25F);
  return style;
}

void label_rows(const Scene& scene, const Frame& frame, Plot& plot) {
  std::map<double, std::pair<double, double>> rows;  // the sum, and how far the row reaches
  for (const auto& series : scene.marks.by_series) {
    for (const Mark& mark : series) {
      auto& [sum, reach] = rows[mark.y];
      const ChartPoint& point = scene.point_of(mark);
      sum += point.y;
      reach = std::max({reach, mark.x, point.confidence ? point.confidence->high : 0});
    }
  }
  for (const auto& [row, ends] : rows) {
    const bool is_cut = ends.second > frame.x.high;
    if (frame.y.shows(row) && (frame.has_values || is_cut)) {
      plot.label({{std::clamp(ends.second, frame.x.low, frame.x.high), row},
                  (is_cut ? "▶ " : "") + number_label(ends.first, 3, scene.data.unit),
                  Qt::AlignLeft | Qt::AlignVCenter,
                  scene.look.theme->muted,
                  false,
                  6});
    }
  }
}

void draw_rows(const Scene& scene, const Frame& frame, Plot& plot) {
  const std::vector<SeriesStyle> styles =
      styles_of(scene.data, scene.marks.logarithmic ? Sample::Marker : Sample::Bar, scene.look);
  for (size_t series = 0; series < styles.size(); ++series) {
    const std::vector<Mark>& marks = scene.marks.by_series[series];
    const std::string& name = scene.data.series[series].label;
    std::vector<Bar> ours;
    std::vector<Bar> theirs;
    for (const Mark& mark : marks) {
      const Origin origin = scene.point_of(mark).origin;
      const bool is_theirs =
          !scene.data.across_studies && (origin == Origin::Published || origin == Origin::Imported);
      (is_theirs ? theirs : ours).push_back({mark.y, mark.x - mark.base});
    }
    if (scene.marks.logarithmic) {
      plot.markers(curve_of(marks), styles[series], name);
    } else {
      plot.bars(ours, scene.marks.bar_width, styles[series], name);
      plot.bars(theirs, scene.marks.bar_width, in_outline(styles[series]), name + ", not ours");
    }
    plot.whiskers(whiskers_of(scene, frame, marks), scene.look.theme->text);
  }
  label_rows(scene, frame, plot);
}

}  // namespace

const Kind kRowsKind{suits_rows, Sample::Bar, place_rows, fit_rows, row_box, draw_rows};
const Kind kLogRowsKind{
    [](const ChartData& data, const ChartSpec& spec) { return data.across_studies && spec.log_scale; },
    Sample::Marker,
    place_rows,
    fit_rows,
    marker_box,
    draw_rows};

}  // namespace mulbench::ui
