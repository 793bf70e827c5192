#include "app/ui/chart/figure.h"

#include <algorithm>

#include "app/ui/widgets/text.h"
#include "engine/chart/grouping.h"

namespace mulbench::ui {
namespace {

bool has_intervals(const ChartData& data) {
  return std::ranges::any_of(data.series, [](const ChartSeries& series) {
    return !series.hidden && std::ranges::any_of(series.points, &ChartPoint::has_interval);
  });
}

// `tuned` is plain and solid in every chart, and the others count from there.
std::vector<size_t> ordinals_of(const ChartData& data) {
  const std::vector<LegendKey> keys = legend_of(data, false);
  const auto is_tuned = [&](const LegendKey& key) {
    const ChartSeries& series = data.series[key.series.front()];
    return !key.is_shared && series.kind == SeriesKind::Ours && series.colour == kTunedColour &&
           series.variant == 0;
  };
  std::map<SeriesKind, size_t> counts{{SeriesKind::Ours, std::ranges::any_of(keys, is_tuned) ? 1 : 0}};
  std::vector<size_t> ordinals(data.series.size());
  for (const LegendKey& key : keys) {
    const SeriesKind kind = data.series[key.series.front()].kind;
    const size_t ordinal =
        is_tuned(key) ? 0 : counts[kind == SeriesKind::Imported ? SeriesKind::Ours : kind]++;
    std::ranges::for_each(key.series, [&](size_t series) { ordinals[series] = ordinal; });
  }
  return ordinals;
}

}  // namespace

ChartFigure::ChartFigure(ChartData drawn, ChartSpec chosen, const Look& seen)
    : data(std::move(drawn)),
      spec(std::move(chosen)),
      look(seen),
      kind(*std::ranges::find_if(kKinds, [this](const Kind* each) { return each->suits(data, spec); })),

      title(qt(spec.edits.title.value_or(look.medium == Medium::Column ? "" : data.title)).simplified()),
      subtitle(qt(data.subtitle).simplified()),
      caption(qt(spec.edits.caption.value_or("")).simplified()) {
  int64_t off_scale = 0;
  for (size_t panel = 0; panel < std::max<size_t>(data.panels.size(), 1); ++panel) {
    off_scale += panels.emplace_back(kind->place(data, spec, panel)).off_scale;
  }
  if (panels.size() > 1 && spec.edits.legend.find('-') != std::string::npos) {  // no corner has room
    spec.edits.legend = "below";
  }
  if (sample() != Sample::Cell && spec.edits.legend != "none") {
    keys = legend_of(data, look.medium == Medium::Window);
  }
  ordinals = sample() == Sample::Cell ? ordinals : ordinals_of(data);
  if (keys.size() == 1 && keys.front().label == "ours") {  // and the subtitle says so
    keys.clear();
  }
  if (sample() != Sample::Cell && has_intervals(data)) {
    subtitle += sample() == Sample::Line ? " · bands are 95% intervals" : " · whiskers are 95% intervals";
  }
  const auto add_note = [this](const std::string& note) { notes << qt(note).simplified(); };
  std::ranges::for_each(data.notes, add_note);
  if (look.medium == Medium::Window) {
    std::ranges::for_each(data.hints, add_note);
  }
  if (off_scale > 0) {
    notes << "Not shown on a log scale: " + counted(off_scale, "value") + " of zero or less.";
  }
  notes = look.notes ? notes : QStringList();
}

}  // namespace mulbench::ui
