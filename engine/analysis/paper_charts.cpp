#include "engine/analysis/paper_charts.h"

#include <algorithm>
#include <functional>
#include <regex>

#include <fmt/core.h>

#include "engine/support/lists.h"

namespace mulbench {

namespace {

using Figures = std::vector<const Figure*>;

constexpr const char* kOtherPlatform = "From another platform";

// A source may go on, after a full stop, with a warning.
std::string table_of(const Figure& figure) {
  return figure.source.substr(0, figure.source.find(". "));
}

Figures figures_where(const StudyDescription& study, const std::function<bool(const Figure&)>& holds) {
  Figures found;
  for (const Figure& figure : study.literature.figures) {
    if (holds(figure)) {
      found.push_back(&figure);
    }
  }
  return found;
}

// "table-2", or "table-1-load" where the table has several metrics. Empty for a figure that stands alone.
std::string chart_name(const StudyDescription& study, const Figure& figure) {
  const Figures table = figures_where(study, [&](const Figure& each) {
    return each.paper == figure.paper && table_of(each) == table_of(figure);
  });
  const auto alike = std::ranges::count(table, figure.metric, &Figure::metric);
  std::string name = table_of(figure) + (alike < std::ssize(table) ? " " + figure.metric : "");
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return alike < 2 ? "" : std::regex_replace(name, std::regex("[^a-z0-9]+"), "-");
}

// Sizes go along x, and strategies are the series.
ChartPreset preset_for(const Run& run, const std::string& metric) {
  std::vector<const Axis*> varying;
  for (const Axis& axis : run.study.axes) {
    if (run.values_of(axis).size() > 1 && axis.name != kStrategyAxis) {
      varying.push_back(&axis);
    }
  }
  std::ranges::stable_sort(varying, std::greater{}, [&](const Axis* axis) {
    return std::pair(axis->range.has_value(), run.values_of(*axis).size());
  });
  const bool has_strategies = run.values_of(run.study.axis(kStrategyAxis)).size() > 1;
  ChartPreset preset{.kind = ChartKind::Bars,
                     .metric = metric,
                     .x_axis = varying.empty() ? kStrategyAxis : varying[0]->name,
                     .series_axis = has_strategies || varying.size() < 2 ? kStrategyAxis : varying[1]->name};
  if (!varying.empty() && varying[0]->range && run.values_of(*varying[0]).size() > 2) {
    const auto [least, most] = std::ranges::minmax(
        run.points, {}, [](const PointResult& each) { return each.measurements[0].value; });
    preset.kind = ChartKind::Lines;
    preset.log_scale = most.measurements[0].value > 100 * least.measurements[0].value;
  }
  // A formula has figures at every setting, and the usual one will do.
  constexpr size_t kMostPoints = 30;
  for (const Axis* axis : varying) {
    if (run.points.size() > kMostPoints && axis->name != preset.x_axis) {
      preset.only[axis->name] = {axis->defaults.front()};
    }
  }
  return preset;
}

Run run_of(const StudyDescription& study, const Paper& paper, const std::string& name,
           const Figures& figures) {
  Run run{.study = study, .sweep = {.study = study.id}};
  run.study.literature = {.papers = {paper}};
  run.study.timed_when.reset();
  const std::string& note = figures.front()->note;
  const bool has_one_note =
      !note.empty() && std::ranges::count(figures, note, &Figure::note) == std::ssize(figures);
  const std::string credit =
      paper.citation + ", " + figures.front()->source + (has_one_note ? ". " + note : "");
  std::vector<std::string> platforms;
  for (const Figure* figure : figures) {
    run.points.push_back({.point = figure->point,
                          .status = Status::Ok,
                          .detail = figure->note,
                          .measurements = {{figure->metric, figure->value, Origin::Published}},
                          .environment = {{"source", credit}}});
    if (!figure->platform.empty()) {
      add_once(platforms, figure->platform);
    }
  }
  for (const Axis& axis : study.axes) {
    if (std::vector<Value> values = run.values_of(axis); !values.empty()) {
      run.sweep.axes[axis.name] = std::move(values);
    }
  }
  const std::string table = table_of(*figures.front());
  run.header.title = fmt::format("{}, {}{}", paper.short_name, table,
                                 platforms.empty() ? "" : " (" + joined(platforms, " and ") + ")");
  run.header.notes = std::ranges::all_of(figures, &Figure::same_platform) ? "" : kOtherPlatform;
  run.study.title = run.header.title;
  run.study.charts = {preset_for(run, figures.front()->metric)};
  run.study.charts[0].name = name;
  // A table that the paper gives only to compare two settings is drawn as their ratio.
  for (const Claim& claim : study.literature.claims) {
    if (!claim.same_platform && run.study.charts[0].kind == ChartKind::Lines &&
        claim.metric == figures.front()->metric && claim.baseline.size() == 1 &&
        claim.baseline.contains(run.study.charts[0].series_axis)) {
      run.study.charts[0].baseline = claim.baseline;
    }
  }
  run.study.charts[0].label = table + ": " + study.metric(figures.front()->metric).label;
  return run;
}

}  // namespace

std::vector<Run> published_runs(const StudyDescription& study, const Paper& paper) {
  std::vector<std::string> names;
  std::map<std::string, Figures> by_name;
  for (const Figure* figure :
       figures_where(study, [&](const Figure& each) { return each.paper == paper.id; })) {
    if (const std::string name = chart_name(study, *figure); !name.empty()) {
      add_once(names, name);
      by_name[name].push_back(figure);
    }
  }
  std::vector<Run> runs;
  runs.reserve(names.size());
  for (const std::string& name : names) {
    runs.push_back(run_of(study, paper, name, by_name.at(name)));
  }
  return runs;
}

ChartSpec chart_of_table(const RunIndex& index) {
  const Run& table = *index.runs().front();
  ChartSpec spec = chart_of(table, table.study.charts.front());
  if (index.runs().size() == 1) {
    return spec;
  }
  for (const auto& [axis, values] : table.sweep.axes) {
    if (axis != spec.x_axis || !table.study.axis(axis).range) {
      spec.only.try_emplace(axis, values);
    }
  }
  if (!spec.baseline.empty() || table.header.notes != kOtherPlatform) {
    return spec;
  }
  // Each side is divided by its own figure at the first value that both have, on the axis that loses the
  // fewest points.
  std::pair<size_t, Point> best;
  for (const std::string& name : {spec.series_axis, spec.x_axis}) {
    const std::vector<Value> theirs = table.values_of(table.study.axis(name));
    const auto shared =
        std::ranges::find_first_of(theirs, index.runs()[1]->values_of(table.study.axis(name)));
    if (theirs.size() < 2) {
      continue;
    }
    spec.baseline = {{name, shared == theirs.end() ? theirs.front() : *shared}};
    size_t kept = 1;
    for (const ChartSeries& series : build_chart(index, spec).series) {
      kept += series.points.size();
    }
    best = kept > best.first ? std::pair(kept, spec.baseline) : best;
  }
  spec.baseline = best.second;
  return spec;
}

const Run* table_of_claim(std::span<const Run> tables, const Claim& claim) {
  const Point point = claim.points().front();
  const auto closeness = [&](const Run& table) {
    const std::string& label = table.study.charts.front().label;
    const bool has_figure = std::ranges::any_of(table.points, [&](const PointResult& figure) {
      return figure.find(claim.metric) != nullptr &&
             (includes(figure.point, point) || includes(point, figure.point));
    });
    const bool is_named = claim.name.starts_with(label.substr(0, label.find(':') + 1));
    const bool has_baseline =
        !claim.baseline.empty() && table.study.charts.front().baseline == claim.baseline;
    return (has_figure ? 1 : 0) + (is_named ? 2 : 0) + (has_baseline ? 2 : 0);
  };
  const auto best = std::ranges::max_element(tables, {}, closeness);
  return best != tables.end() && closeness(*best) > 0 ? &*best : nullptr;
}

Table empty_figure_table() {
  return {{"paper", "source", "chart", "metric", "point", "value", "unit", "platform", "note"}};
}

void add_figures(Table& table, const StudyDescription& study, const Paper& paper) {
  for (const Figure* figure :
       figures_where(study, [&](const Figure& each) { return each.paper == paper.id; })) {
    table.rows.push_back({paper.id, figure->source, chart_name(study, *figure), figure->metric,
                          study.arguments_for(figure->point), figure->value,
                          study.metric(figure->metric).unit, figure->platform, figure->note});
  }
}

}  // namespace mulbench
