#include "engine/chart/chart_words.h"

#include "engine/chart/chart_kinds.h"
#include "engine/chart/fair_terms.h"
#include "engine/support/lists.h"

namespace mulbench {
namespace {

bool has_word(const std::string& text, const std::string& word) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  const std::string padded = ' ' + text + ' ';
  return !std::ranges::search(padded, ' ' + word + ' ', {}, lower, lower).empty();
}

// What the parts add up to.
Metric sum_of(const std::vector<const Metric*>& parts) {
  std::vector<std::string> units;
  for (const Metric* part : parts) {
    add_once(units, part->unit);
  }
  std::erase(units, "");
  const std::string unit = joined(units, " and ");
  return {.label = unit.empty() ? "Total" : "Total " + unit, .better = parts.front()->better};
}

std::string baseline_label(const ChartEntries& found) {
  std::vector<std::string> parts;
  for (size_t number = 0; number < found.taken.size(); ++number) {
    const Axis& axis = found.axis(number);
    if (const auto value = found.spec.baseline.find(axis.name); value != found.spec.baseline.end()) {
      const Code code = found.index.columns()[number].code_of(value->second);
      parts.push_back(axis.name == kRunAxis && code != kAbsent
                          ? value_label(found.index, number, code)
                          : value_label(found.index.study(), axis, value->second));
    }
  }
  return joined(parts, ", ");
}

// As an axis's only value, zero leaves the choice to the study, or means the first device.
bool is_one_stated_value(const ChartEntries& found, size_t axis) {
  return found.taken[axis].size() == 1 &&
         found.index.columns()[axis].value(found.taken[axis].front()) != Value(0);
}

std::string subtitle_of(const ChartEntries& found, const Grouping& grouping,
                        const std::vector<const Metric*>& metrics) {
  const ChartKind kind = found.spec.kind;
  const bool shows_x = traits_of(kind).has_x_axis;
  std::vector<std::string> facts;
  for (size_t axis = 0; axis < found.taken.size(); ++axis) {
    const bool is_drawn = axis == found.x_axis && (shows_x || axis == found.series_axis);
    if (is_one_stated_value(found, axis) && !is_drawn && !names_series(found, axis) &&
        !is_unremarkable(found, axis)) {
      facts.push_back(value_label(found.index, axis, found.taken[axis].front()));
    }
  }
  if (strategy_goes_without_saying(found)) {
    const size_t axis = found.index.axis_number(kStrategyAxis);
    facts.push_back("strategy " + value_label(found.index, axis, found.taken[axis].front()));
  }
  if (grouping.usual_origin) {
    std::vector<std::string> origins{std::string(to_string(*grouping.usual_origin))};
    for (const Origin origin : found.other_origins) {
      add_once(origins, std::string(to_string(origin)));
    }
    facts.push_back("ours " + joined(origins, " and "));
  }
  if (kind == ChartKind::Scatter) {
    facts.push_back(fmt::format("{} {} is better",
                                metrics.front()->better == Better::Lower ? "lower" : "upper",
                                metrics.back()->better == Better::Lower ? "left" : "right"));
  } else {
    facts.push_back(direction_of(*metrics.front()));
  }
  return joined(facts, " · ");
}

// The subtitle's values need not hold for imported points that left those axes empty. A paper's table has
// its platform in the title, in place of a target.
std::string unstated_axes(const ChartEntries& found, const ChartEntry& entry) {
  std::vector<std::string> names;
  for (size_t axis = 0; axis < found.taken.size(); ++axis) {
    if (found.code(entry, axis) == kAbsent && !found.taken[axis].empty() &&
        found.axis(axis).applies_when.empty() && !is_unremarkable(found, axis) &&
        (entry.origin != Origin::Published || found.axis(axis).name != kTargetAxis)) {
      names.push_back(axis_in_words(found.index.study(), found.axis(axis)));
    }
  }
  return names.empty() ? "" : fmt::format(" (which gives no {})", joined(names, " or "));
}

// A scatter sets figures from anywhere beside ours, so it spells out how each was obtained.
std::string conditions_of(const ChartEntries& found, const Figure& figure) {
  std::vector<std::string> facts;
  for (const Figure& other : found.index.study().literature.figures) {
    if (other.paper == figure.paper && other.peer == figure.peer &&
        (&other == &figure ||
         (other.metric == found.spec.x_metric &&
          (includes(other.point, figure.point) || includes(figure.point, other.point))))) {
      add_once(facts, other.platform);
      add_once(facts, other.note);
    }
  }
  std::erase(facts, "");
  return joined(facts, ". ");
}

struct Credits {
  std::map<SeriesKind, std::vector<std::string>> sources;
  std::vector<std::string> platforms;  // of the figures from elsewhere
  std::vector<std::string> conditions;
  bool has_emulated = false;
};

Credits credits_of(const ChartEntries& found, const Grouping& grouping, ChartData& chart) {
  const Literature& literature = found.index.study().literature;
  Credits credits;
  for (const EntryGroup& group : grouping.groups) {
    const ChartEntry& first = found.entries[group.entries.front()];
    if (group.series.hidden) {
      continue;
    }
    credits.has_emulated = credits.has_emulated || first.origin == Origin::Emulated;
    if (first.kind == SeriesKind::Imported) {
      const std::string& source = found.tables[first.table].owner;
      const std::string run = found.index.name_of(found.index.place_of(first.row).run);
      add_once(credits.sources[first.origin == Origin::Published ? SeriesKind::Published : first.kind],
               (source.empty() ? run : source) + unstated_axes(found, first));
    }
    for (size_t member = 0; found.is_figure(first) && member < group.entries.size(); ++member) {
      const ChartEntry& entry = found.entries[group.entries[member]];
      const Figure& figure = found.index.figure_at(entry.row);
      const std::string citation = citation_of(literature, figure);
      if (entry.kind == SeriesKind::Published) {
        add_once(chart.papers, figure.paper);
      }
      add_once(credits.sources[entry.kind],
               figure.peer.empty() ? citation : fmt::format("{} ({})", figure.peer, citation));
      const std::string& owner = found.tables[entry.table].owner;
      if (found.spec.kind == ChartKind::Scatter && !conditions_of(found, figure).empty()) {
        add_once(credits.conditions, fmt::format("{}: {}.", owner, conditions_of(found, figure)));
      }
      if (!entry.same_platform) {
        add_once(credits.platforms, figure.platform.empty() ? owner : owner + " on " + figure.platform);
      }
    }
  }
  return credits;
}

void note_runs(const ChartEntries& found, ChartData& chart) {
  const RunIndex& index = found.index;
  std::vector<std::string> runs;
  for (size_t number = 0; index.runs().size() > 1 && number < index.runs().size(); ++number) {
    const RunHeader& header = index.runs()[number]->header;
    if (header.id == 0) {  // a paper's table
      continue;
    }
    runs.push_back(header.title.empty() ? std::to_string(header.id)
                                        : fmt::format("{} ({})", header.id, header.title));
    if (std::ranges::none_of(found.entries, [&](const ChartEntry& entry) {
          return index.place_of(entry.row).run == number;
        })) {
      runs.back() += " with nothing for this chart";
    }
  }
  if (!runs.empty()) {
    chart.notes.push_back(fmt::format("Runs: {}.", joined(runs, ", ")));
  }
}

// A time depends on the processor, and on settings that the subtitle leaves out because they are the usual
// ones.
void note_conditions(const ChartEntries& found, ChartData& chart) {
  const auto timed = std::ranges::find(found.entries, Origin::Measured, &ChartEntry::origin);
  if (timed == found.entries.end()) {
    return;
  }
  std::vector<std::string> settings;
  std::vector<std::string> of_some;
  for (size_t axis = 0; axis < found.taken.size(); ++axis) {
    const auto lacks_it = [&](const ChartEntry& entry) {
      return !found.is_figure(entry) && found.code(entry, axis) == kAbsent;
    };
    if (is_one_stated_value(found, axis) && is_unremarkable(found, axis) && !names_series(found, axis)) {
      (std::ranges::any_of(found.entries, lacks_it) ? of_some : settings)
          .push_back(value_label(found.index, axis, found.taken[axis].front()));
    }
  }
  const Facts& facts = found.index.result_at(timed->row).environment;
  const auto device = facts.contains("device") ? facts.find("device") : facts.find("cpu");
  const bool is_one_machine =
      device != facts.end() && std::ranges::all_of(found.entries, [&](const ChartEntry& entry) {
        const Facts* own =
            entry.origin == Origin::Measured ? &found.index.result_at(entry.row).environment : &facts;
        return own->contains("device") == facts.contains("device") && own->contains(device->first) &&
               own->at(device->first) == device->second;
      });
  if (is_one_machine || !settings.empty()) {
    chart.notes.push_back(fmt::format("Timed{}{}.", is_one_machine ? " on " + device->second : "",
                                      settings.empty() ? "" : " with " + joined(settings, ", ")));
  }
  if (!of_some.empty()) {
    chart.notes.push_back(fmt::format("For the series that have the setting: {}.", joined(of_some, ", ")));
  }
}

void note_sources(const ChartEntries& found, Credits& credits, ChartData& chart) {
  for (const auto& [kind, name] : {std::pair{SeriesKind::Imported, "Imported"},
                                   {SeriesKind::Published, "Published"},
                                   {SeriesKind::Peer, "Peers"}}) {
    if (!credits.sources[kind].empty()) {
      chart.notes.push_back(fmt::format("{}: {}.", name, joined(credits.sources[kind], "; ")));
    } else if (kind == SeriesKind::Published && found.has_other_platform) {
      chart.hints.emplace_back("Published: from another platform, so shown only relative to a baseline.");
    } else if (found.other_metrics.contains(kind) &&
               std::ranges::count(chart.series, kind, &ChartSeries::kind) == 0) {
      constexpr size_t kMostMetrics = 3;
      const std::vector<std::string>& others = found.other_metrics.at(kind);
      chart.hints.push_back(fmt::format(
          "{}: nothing for these points in {}; there are figures in {}{}.", name, found.spec.metric,
          fmt::join(std::span(others).first(std::min(others.size(), kMostMetrics)), ", "),
          others.size() > kMostMetrics ? " and more" : ""));
    }
  }
  std::ranges::copy(credits.conditions, std::back_inserter(chart.notes));
  if (!credits.platforms.empty()) {
    chart.notes.push_back(fmt::format(
        "Another platform or other tools, so {}: {}.",
        found.spec.kind == ChartKind::Scatter ? "not counted in the front" : "divided by their own baseline",
        joined(credits.platforms, "; ")));
  }
  for (const auto& [divisor, owners] : found.divisors) {
    chart.notes.push_back(fmt::format("Divided by {}: {}.", divisor, joined(owners, "; ")));
  }
  if (credits.has_emulated) {
    chart.notes.emplace_back(kEmulatedNote);
  }
}

void note_omissions(const ChartEntries& found, const Grouping& grouping, ChartData& chart) {
  if (!grouping.folded_axes.empty()) {
    chart.notes.push_back(
        fmt::format("Too many series to tell apart: {} over all values of {}.",
                    found.spec.kind == ChartKind::HeatMap ? "a cell is the best" : "the dots are",
                    joined(grouping.folded_axes, " and ")));
    chart.hints.emplace_back("Keep the chart to fewer values to see each series.");
  }
  std::vector<std::string> missing;
  for (const auto& [count, why] : std::initializer_list<std::pair<int64_t, std::string>>{
           {found.tally.skipped, "skipped"},
           {found.tally.wrong, "wrong"},
           {found.tally.failed, "failed"},
           {found.off_axis, "with no " + axis_in_words(found.index.study(), found.axis(found.x_axis))},
           {found.without_baseline, "with no baseline"}}) {
    if (count > 0) {
      missing.push_back(fmt::format("{} {}", count, why));
    }
  }
  if (!missing.empty()) {
    chart.notes.push_back(fmt::format("Points not shown: {}.", joined(missing, ", ")));
  }
}

}  // namespace

std::string label_with_unit(const Metric& metric) {
  const bool unit_is_plain = metric.unit.empty() || has_word(metric.label, metric.unit);
  return unit_is_plain ? metric.label : fmt::format("{} ({})", metric.label, metric.unit);
}

std::string direction_of(const Metric& metric) {
  return metric.better == Better::Lower ? "lower is better" : "higher is better";
}

std::string citation_of(const Literature& literature, const Figure& figure) {
  const Paper* paper = literature.find_paper(figure.paper);
  return paper != nullptr ? paper->citation + ", " + figure.source : figure.source;
}

void add_labels(const ChartEntries& found, const Grouping& grouping, ChartData& chart) {
  const StudyDescription& study = found.index.study();
  const std::vector<const Metric*> metrics = metrics_of(study, found.spec);
  const Metric metric = found.spec.kind == ChartKind::Stacked ? sum_of(metrics) : *metrics.front();
  chart.title = fmt::format("{}: {}", study.title, metric.label);
  chart.subtitle = subtitle_of(found, grouping, metrics);
  chart.x_label = found.axis(found.x_axis).label;
  chart.series_label = found.axis(found.series_axis).label;
  chart.y_label = label_with_unit(metric);
  chart.unit = metrics.front()->unit;
  if (found.spec.kind == ChartKind::Scatter) {
    chart.title += " against " + metrics.back()->label;
    chart.x_label = label_with_unit(*metrics.back());
    chart.x_unit = metrics.back()->unit;
  } else if (found.spec.kind == ChartKind::Stacked) {
    chart.x_label.clear();
  }
  if (!found.spec.baseline.empty()) {
    chart.unit = "times";
    chart.y_label = fmt::format("{}, relative to {}", metric.label, baseline_label(found));
  }
}

void add_notes(const ChartEntries& found, const Grouping& grouping, ChartData& chart) {
  Credits credits = credits_of(found, grouping, chart);
  note_runs(found, chart);
  note_conditions(found, chart);
  note_terms(found, grouping, chart);
  note_sources(found, credits, chart);
  note_omissions(found, grouping, chart);
}

}  // namespace mulbench
