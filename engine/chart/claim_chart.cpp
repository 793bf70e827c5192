#include "engine/chart/claim_chart.h"

#include <algorithm>

#include "engine/chart/chart_kinds.h"
#include "engine/chart/chart_words.h"
#include "engine/errors.h"
#include "engine/suggest.h"
#include "engine/support/lists.h"
#include "engine/support/table.h"
#include "engine/sweep/sweep.h"

namespace mulbench {

namespace {

std::string statement_of(const StudyDescription& study, const Claim& claim, std::optional<double> published) {
  if (claim.comparison == Comparison::Ranking) {
    const auto& [axis, values] = *claim.along.begin();
    std::vector<std::string> labels;
    for (const Value& value : values) {
      labels.push_back(bare_label(study.axis(axis), value));
    }
    return "from the best, " + joined(labels, ", ");
  }
  const std::string figure = published ? format_number(*published) : "no figure";
  if (claim.comparison == Comparison::Crossover) {
    return "ahead from " + value_label(study, study.axis(claim.along.begin()->first),
                                       static_cast<int64_t>(published.value_or(0)));
  }
  if (claim.baseline.empty()) {
    return figure + ' ' + study.metric(claim.metric).unit;
  }
  if (claim.comparison == Comparison::Difference) {
    return figure + " fewer " + study.metric(claim.metric).unit;
  }
  return claim.comparison == Comparison::Saving ? "a saving of " + figure + '%'
                                                : figure + " times the baseline";
}

// Cites the paper, and gives an empty series for its figure.
ChartSeries cite(const StudyDescription& study, const Claim& claim, std::optional<double> published,
                 ChartData& chart) {
  const Paper& paper = *study.literature.find_paper(claim.paper);
  chart.title = claim.name;
  add_once(chart.papers, paper.id);
  chart.notes.insert(chart.notes.begin(), fmt::format("The claim: {} ({}).",
                                                      statement_of(study, claim, published), paper.citation));
  return {.kind = SeriesKind::Published, .credit = fmt::format(" ({})", paper.short_name)};
}

}  // namespace

const Claim& claim_named(const StudyDescription& study, const std::string& name) {
  const auto claim = std::ranges::find(study.literature.claims, name, &Claim::name);
  if (claim == study.literature.claims.end()) {
    throw UsageError(unknown_name("claim", name, names_of(study.literature.claims, &Claim::name)));
  }
  return *claim;
}

void add_claim(const RunIndex& index, const ChartSpec& spec, ChartData& chart) {
  const StudyDescription& study = index.study();
  const Claim* claim = &claim_named(study, spec.claim);
  const Point wanted = with_defaults(study, claim->point);
  std::optional<double> published = study.literature.published_value(*claim);
  const bool is_difference = claim->comparison == Comparison::Difference;
  const bool is_comparable =
      claim->along.empty() && spec.baseline == (is_difference ? Point() : claim->baseline) &&
      (claim->same_platform || !claim->baseline.empty()) &&
      spec.metric == (claim->part.empty() ? claim->metric : claim->part) && traits_of(spec.kind).has_x_axis;
  for (size_t number = 0; is_comparable && published && number < chart.series.size(); ++number) {
    const ChartSeries& ours = chart.series[number];
    for (const ChartPoint& point : ours.points) {
      const PointResult* result =
          point.position ? &index.runs()[point.run]->points[*point.position] : nullptr;
      if (result == nullptr || result->point != wanted || result->find(claim->metric) == nullptr) {
        continue;
      }
      // The rest of the whole is taken to be the same in the paper.
      const double figure =
          *published - (claim->part.empty() ? 0 : result->find(claim->metric)->value - point.y);
      const ChartSeries cited = cite(study, *claim, figure, chart);
      ChartSeries theirs =
          series_called(ours.usual_label.substr(0, ours.usual_label.size() - ours.credit.size()), ours.colour,
                        spec, cited.credit);
      theirs.kind = cited.kind;
      double height =
          !claim->baseline.empty() && claim->comparison == Comparison::Saving ? 1 - figure / 100 : figure;
      if (is_difference) {  // our baseline, less what the paper saves
        const std::vector<PointResult>& points = index.runs()[point.run]->points;
        const auto baseline = std::ranges::find(
            points, with_defaults(study, overridden(claim->point, claim->baseline)), &PointResult::point);
        if (baseline == points.end() || baseline->find(claim->metric) == nullptr) {
          return;
        }
        height = baseline->find(claim->metric)->value - figure;
        chart.notes.emplace_back("The hollow bar is our baseline less that.");
      }
      theirs.points = {{.x = point.x,
                        .x_index = point.x_index,
                        .y = height,
                        .origin = Origin::Published,
                        .where = study.arguments_for(wanted),
                        .source = study.literature.find_paper(claim->paper)->citation}};
      chart.series.push_back(std::move(theirs));
      return;
    }
  }
  cite(study, *claim, published, chart);
}

ChartData published_claim(const StudyDescription& study, const Claim& claim) {
  const std::optional<double> published = study.literature.published_value(claim);
  ChartData chart{.subtitle = "published", .x_is_numeric = false};
  ChartSeries series = cite(study, claim, published, chart);
  series.label = series.name = "published" + series.credit;
  const auto add = [&](const std::string& tick, double value) {
    series.points.push_back({.x = static_cast<double>(chart.x_values.size()),
                             .x_index = chart.x_values.size(),
                             .y = value,
                             .origin = Origin::Published});
    chart.x_values.emplace_back(tick);
  };
  if (claim.comparison == Comparison::Ranking) {
    chart.y_label = "Place, from the best";
    for (const Value& value : claim.along.begin()->second) {
      add(bare_label(study.axis(claim.along.begin()->first), value),
          static_cast<double>(chart.x_values.size() + 1));
    }
  } else if (published) {
    const Metric& metric = study.metric(claim.metric);
    chart.unit = claim.baseline.empty() ? metric.unit : "";
    chart.y_label =
        !claim.along.empty()     ? study.axis(claim.along.begin()->first).label
        : claim.baseline.empty() ? label_with_unit(metric)
        : claim.comparison == Comparison::Difference
            ? metric.label + " saved"
            : metric.label + (claim.comparison == Comparison::Saving ? ", saved (%)" : ", as a ratio");
    add(study.literature.find_paper(claim.paper)->short_name, *published);
  }
  chart.series = {series};
  return chart;
}

}  // namespace mulbench
