#include "app/ui/chart/figure.h"

#include <algorithm>

#include "app/ui/chart/lettering.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {

namespace {

constexpr int kMostNameLines = 3;

bool has_intervals(const ChartData& data) {
  return std::ranges::any_of(data.series, [](const ChartSeries& series) {
    return !series.hidden && std::ranges::any_of(series.points, [](const ChartPoint& point) {
      return point.confidence && point.confidence->low < point.confidence->high;
    });
  });
}

}  // namespace

ChartFigure::ChartFigure(ChartData drawn, ChartSpec chosen, const Look& seen)
    : data(std::move(drawn)),
      spec(std::move(chosen)),
      look(seen),
      kind(&kind_of(data, spec)),
      title(qt(spec.edits.title.value_or(look.medium == Medium::Column ? "" : data.title)).simplified()),
      subtitle(qt(data.subtitle).simplified()),
      caption(qt(spec.edits.caption.value_or("")).simplified()) {
  int64_t off_scale = 0;
  for (size_t panel = 0; panel < std::max<size_t>(data.panels.size(), 1); ++panel) {
    off_scale += panels.emplace_back(kind->place(data, spec, panel)).off_scale;
  }
  if (kind->sample != Sample::None && spec.edits.legend != "none") {
    keys = legend_of(data, look.medium == Medium::Window);
  }
  if (keys.size() == 1 && keys.front().label == "ours") {  // and the subtitle says so
    keys.clear();
  }
  if (kind->sample != Sample::None && has_intervals(data)) {
    subtitle += kind->sample == Sample::Line ? " · bands are 95% intervals" : " · whiskers are 95% intervals";
  }
  for (const std::vector<std::string>* lines : {&data.notes, &data.hints}) {
    for (size_t line = 0;
         look.notes && line < lines->size() && (lines == &data.notes || look.medium == Medium::Window);
         ++line) {
      notes << qt((*lines)[line]).simplified();
    }
  }
  if (look.notes && off_scale > 0) {
    notes << "Not shown on a log scale: " + counted(off_scale, "value") + " of zero or less.";
  }
}

bool ChartFigure::empty() const {
  return std::ranges::all_of(panels, &Marks::empty);
}

// The ticks are chosen before their labels, which take some of the room, are known.
Frame ChartFigure::fit(size_t panel, const Zoom& zoom, QSizeF room) const {
  constexpr size_t kMostRowsMeasured = 100;
  const std::vector<std::string>& rows = panels[panel].rows;
  const QFontMetricsF font(chart_font(kAxisFontPixels));
  double names = 0;
  for (const std::string& row : std::span(rows).first(std::min(rows.size(), kMostRowsMeasured))) {
    names = std::max(names, std::min(font.horizontalAdvance(qt(row)), room.width() / 2));
  }
  const QSizeF area =
      (room - QSizeF((rows.empty() ? 76 : 50) + names, data.panels.empty() ? 52 : 72)).expandedTo({50, 50});
  const Marks all = data.panels_share_scales ? kind->place(data, spec, std::nullopt) : Marks{};
  Frame frame =
      kind->fit({data, spec, data.panels_share_scales ? all : panels[panel], look, panel}, zoom, area);
  frame.area = {{}, area};
  const auto lines = static_cast<int>(area.height() / (frame.y.high - frame.y.low) / font.height() + 0.2);
  for (Tick& tick : rows.empty() ? std::span<Tick>() : frame.y.ticks) {
    const QString wrapped = wrap(tick.label, chart_font(kAxisFontPixels), qRound(room.width() / 2));
    tick.label = wrapped.count('\n') < std::min(lines, kMostNameLines) ? wrapped : tick.label;
  }
  frame.x.label = spec.edits.x_label ? qt(*spec.edits.x_label).simplified() : frame.x.label;
  frame.y.label = spec.edits.y_label ? qt(*spec.edits.y_label).simplified() : frame.y.label;
  return frame;
}

void ChartFigure::draw(size_t panel, const Frame& frame, Plot& plot) const {
  if (!panels[panel].empty()) {
    kind->draw(scene(panel), frame, plot);
    flag_disturbed(scene(panel), frame, plot);
  }
}

// Panels that share their scales stay in one row, where they can be compared.
int ChartFigure::columns(int width) const {
  constexpr int kLeastPanelWidth = 185;
  const auto count = static_cast<int>(panels.size());
  const int most = data.panels_share_scales ? count : std::clamp(width / kLeastPanelWidth, 1, count);
  const int rows = (count + most - 1) / most;
  return (count + rows - 1) / rows;
}

int ChartFigure::least_panel_height(int width) const {
  constexpr int kRoomForAxis = 56;
  constexpr size_t kMostNamedCells = 48;
  const QFont font = chart_font(kAxisFontPixels);
  const std::vector<std::string>& rows = panels.front().rows;
  // A legend beside the plots leaves them this much.
  const int room = std::max(width * 54 / 100, std::min(width, 420));
  int slanted = 0;
  if (!data.x_is_numeric && (rows.empty() || kind->sample == Sample::None)) {
    const Scale names =
        key_scale(data, true, {}, std::max(room - (rows.empty() ? 80.0 : 300.0), 50.0) / columns(room));
    for (const Tick& tick : names.slanted ? names.ticks : std::vector<Tick>()) {
      slanted =
          std::max(slanted, std::min(QFontMetrics(font).horizontalAdvance(tick.label), kLongestSlanted) / 2);
    }
  }
  if (rows.empty() || (kind->sample == Sample::None && rows.size() > kMostNamedCells)) {
    return slanted + (panels.size() > 2 ? 180 : (look.medium == Medium::Column ? 240 : 210));
  }
  qsizetype lines = 1;
  for (const std::string& row : rows) {
    lines = std::max(lines, 1 + wrap(qt(row), font, room / 2).count('\n'));
  }
  return slanted + std::max(kRoomForAxis + 16 * static_cast<int>(rows.size() *
                                                                 std::min<qsizetype>(lines, kMostNameLines)),
                            look.medium == Medium::Column ? 130 : 190);
}

}  // namespace mulbench::ui
