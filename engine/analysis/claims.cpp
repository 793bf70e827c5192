#include "engine/analysis/claims.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "engine/analysis/compare.h"
#include "engine/run/provenance.h"
#include "engine/run/worker_medians.h"
#include "engine/support/statistics.h"

namespace mulbench {
namespace {

// The claim's point, then its baseline if it has one. A crossover has such a pair for each value along its
// axis, and a ranking a point for each.
std::vector<Point> points_of(const StudyDescription& study, const Claim& claim) {
  std::vector<Point> points;
  for (const Point& point : claim.points()) {
    points.push_back(with_defaults(study, point));
    if (!claim.baseline.empty()) {
      points.push_back(with_defaults(study, overridden(point, claim.baseline)));
    }
  }
  return points;
}

std::string unit_of(const Claim& claim, const StudyDescription& study) {
  if (claim.comparison == Comparison::Ranking) {
    return "in place";
  }
  if (claim.baseline.empty() || claim.comparison == Comparison::Difference) {
    return study.metric(claim.metric).unit;
  }
  if (claim.comparison == Comparison::Crossover) {
    return claim.along.begin()->first;
  }
  return claim.comparison == Comparison::Saving ? "%" : "times";
}

// Why a point can settle nothing, or an empty string.
std::string obstacle(const PointResult* result, const Claim& claim) {
  if (result == nullptr || result->status == Status::Pending) {
    return "not run";
  }
  if (result->status != Status::Ok) {
    return fmt::format("{}: {}", to_string(result->status), result->detail);
  }
  const Measurement* measurement = result->find(claim.metric);
  if (measurement == nullptr || (!claim.part.empty() && result->find(claim.part) == nullptr)) {
    return "the point has no " + (measurement == nullptr ? claim.metric : claim.part);
  }
  if (is_from_a_table(*result)) {
    return "an imported figure is not ours, and settles no claim";
  }
  if (result->is_disturbed(*measurement)) {
    return "a disturbed timing settles no claim";
  }
  return measurement->origin == Origin::Emulated ? "an emulated figure settles no claim" : "";
}

std::string with_note(const std::string& finding, const std::string& note) {
  return note.empty() ? finding : finding + ". " + note;
}

struct Estimate : Measurement {
  std::vector<double> by_worker;
};

// Where the figure may truly lie. One worker's interval leaves out how the code lies in its memory, so it is
// widened; less on a GPU, which has its own.
Interval range_of(const Estimate& figure, const Claim& claim) {
  if (figure.origin != Origin::Measured) {
    return {figure.value, figure.value};
  }
  constexpr double kWithFewSamples = 1000;
  const Interval own =
      figure.confidence.value_or(Interval{figure.value / kWithFewSamples, figure.value * kWithFewSamples});
  const double margin = std::sqrt(claim.needs_gpu ? 1.01 : kLeastDrift);
  return {own.low / margin, own.high * margin};
}

// The same if `other` were just its value. Each worker timed both at one speed of the machine, so their ratio
// is steadier than either.
Interval range_beside(const Estimate& figure, const Estimate& other, const Claim& claim) {
  std::vector<double> scaled(figure.by_worker.size() == other.by_worker.size() ? other.by_worker.size() : 0);
  for (size_t worker = 0; worker < scaled.size(); ++worker) {
    scaled[worker] = figure.by_worker[worker] / other.by_worker[worker] * other.value;
  }
  if (const std::optional<Interval> paired = median_interval(scaled)) {
    return {std::min(paired->low, figure.value), std::max(paired->high, figure.value)};
  }
  const Interval own = range_of(figure, claim);
  const Interval others = range_of(other, claim);
  return others.low == others.high
             ? own
             : Interval{own.low * other.value / others.high, own.high * other.value / others.low};
}

// How much worse than `other` the figure may be.
Interval excess_over(const Estimate& figure, const Estimate& other, const Claim& claim,
                     const Metric& metric) {
  const Interval range = range_beside(figure, other, claim);
  return metric.better == Better::Lower ? Interval{range.low - other.value, range.high - other.value}
                                        : Interval{other.value - range.high, other.value - range.low};
}

void settle(const Claim& claim, bool surely_holds, bool surely_fails, std::string finding,
            Judgement& judgement) {
  judgement.verdict = surely_fails            ? Verdict::Differs
                      : !surely_holds         ? Verdict::Inconclusive
                      : !claim.fitted.empty() ? Verdict::ByDesign
                      : claim.same_platform   ? Verdict::Reproduced
                                              : Verdict::TrendAgrees;
  if (judgement.verdict == Verdict::Inconclusive) {
    finding += ", but the noise is wider than the question";
  }
  judgement.note = with_note(with_note(finding, claim.fitted), claim.note);
}

// Where the two cross depends on the platform, so the claim is only that they do.
void judge_crossover(const Claim& claim, const Metric& metric, const std::vector<Estimate>& measured,
                     Judgement& judgement) {
  const auto is_ahead = [&](size_t step) {
    const double lead = measured[2 * step].value - measured[2 * step + 1].value;
    return metric.better == Better::Higher ? lead > 0 : lead < 0;
  };
  const std::vector<Value>& values = claim.along.begin()->second;
  size_t first = values.size();
  while (first > 0 && is_ahead(first - 1)) {
    --first;
  }
  const bool crosses = first > 0 && first < values.size();
  if (crosses) {
    judgement.ours = static_cast<double>(std::get<int64_t>(values[first]));
  }

  size_t ahead = 0;  // beyond doubt
  size_t behind = 0;
  bool ends_ahead = false;
  bool ends_behind = false;
  for (size_t step = 0; step < values.size(); ++step) {
    const Interval excess = excess_over(measured[2 * step], measured[2 * step + 1], claim, metric);
    ends_ahead = excess.high < 0;
    ends_behind = excess.low >= 0;
    ahead += ends_ahead ? 1 : 0;
    behind += ends_behind ? 1 : 0;
  }
  Claim elsewhere = claim;
  elsewhere.same_platform = false;
  settle(elsewhere, ends_ahead && behind > 0, ends_behind || ahead == values.size(),
         crosses      ? "ours is behind at " + to_string(values[first - 1])
         : first == 0 ? "ours is ahead throughout"
                      : "ours is still behind at " + to_string(values.back()),
         judgement);
}

// A value is in its place if it is in the paper's order with each of the others, or level within the
// tolerance.
void judge_ranking(const Claim& claim, const Metric& metric, const std::vector<Estimate>& measured,
                   Judgement& judgement) {
  const auto cost = [&](size_t place) {
    return metric.better == Better::Lower ? measured[place].value : -measured[place].value;
  };
  std::vector<bool> in_place(measured.size(), true);
  bool surely_holds = true;
  bool surely_fails = false;
  for (size_t later = 1; later < measured.size(); ++later) {
    for (size_t earlier = 0; earlier < later; ++earlier) {
      const auto is_too_much = [&](double excess) {
        return 100 * excess > claim.tolerance * std::abs(cost(earlier));
      };
      if (is_too_much(cost(earlier) - cost(later))) {
        in_place[earlier] = in_place[later] = false;
      }
      const Interval excess = excess_over(measured[earlier], measured[later], claim, metric);
      surely_holds = surely_holds && !is_too_much(excess.high);
      surely_fails = surely_fails || is_too_much(excess.low);
    }
  }
  judgement.ours = static_cast<double>(std::count(in_place.begin(), in_place.end(), true));

  std::vector<size_t> order(measured.size());
  std::iota(order.begin(), order.end(), 0);
  const auto names = [&] {
    std::string text;
    for (const size_t place : order) {
      text += (text.empty() ? "" : ", ") + to_string(claim.along.begin()->second[place]);
    }
    return text;
  };
  const std::string published = names();
  std::ranges::stable_sort(order, {}, cost);
  settle(claim, surely_holds, surely_fails,
         fmt::format("from the best, the paper has {}; ours is {} (level within {:g}%)", published, names(),
                     claim.tolerance),
         judgement);
}

void judge_figure(const Claim& claim, const Estimate& point, const Estimate& baseline, Judgement& judgement) {
  const double ours = claim.quantity(point.value, baseline.value);
  if (!std::isfinite(ours)) {
    judgement.note = with_note("our baseline is zero", claim.note);
    return;
  }
  judgement.ours = ours;
  if (!judgement.published || (!claim.same_platform && claim.baseline.empty())) {
    judgement.note = with_note("the paper has no figure for this platform", claim.note);
    return;
  }
  const bool in_points = judgement.unit == "%";
  const double published = *judgement.published;
  const auto gap = [&](double value) {
    return in_points || value == published ? value - published : -percent_saved(value, published);
  };
  const Interval range =
      claim.baseline.empty() ? range_of(point, claim) : range_beside(point, baseline, claim);
  const auto [least, most] = std::minmax(
      {gap(claim.quantity(range.low, baseline.value)), gap(claim.quantity(range.high, baseline.value))});
  const std::string spread = most > least && point.confidence && baseline.confidence
                                 ? fmt::format("{:+.1f} to {:+.1f}; ", least, most)
                                 : "";
  // A note that began with its sign would be a formula to a spreadsheet.
  settle(claim, least >= -claim.tolerance && most <= claim.tolerance,
         least > claim.tolerance || most < -claim.tolerance,
         fmt::format("ours {0:+.1f}{1} ({3}tolerance {2:g}{1})", gap(ours), in_points ? " points" : "%",
                     claim.tolerance, spread),
         judgement);
}

Cell cell_of(std::optional<double> value, const std::string& unit) {
  if (!value) {
    return {};
  }
  return unit == "%" || unit == "times" ? std::round(*value * 100) / 100 : *value;
}

}  // namespace

std::string_view to_string(Verdict verdict) {
  constexpr std::array kNames{"reproduced",   "trend agrees",   "by design",  "differs",
                              "inconclusive", "not comparable", "needs a GPU"};
  return kNames.at(static_cast<size_t>(verdict));
}

Run plan_reproduction(const StudyDescription& study, const Paper& paper, int64_t seed) {
  // The 95% interval of 15 medians leaves out the three highest and the three lowest.
  constexpr int64_t kWorkersForClaims = 15;
  Run run{{.title = "reproduce " + paper.id}, study, {.study = study.id, .seed = seed}, {}};
  for (const Claim& claim : study.literature.claims) {
    if (claim.paper == paper.id && !claim.needs_gpu && claim.metric == "time") {
      run.sweep.timing_workers = kWorkersForClaims;
    }
    for (const Point& point : points_of(study, claim)) {
      if (claim.paper == paper.id && !claim.on_request &&
          std::ranges::count(run.points, point, &PointResult::point) == 0) {
        run.points.push_back({point});
      }
    }
  }
  for (const Axis& axis : study.axes) {
    if (std::vector<Value> values = run.values_of(axis); !values.empty()) {
      run.sweep.axes[axis.name] = std::move(values);
    }
  }
  return run;
}

Judgement judge(const Claim& claim, const Run& run) {
  Judgement judgement;
  // The paper's part follows from our rest, so until there is a run it is unknown.
  const std::optional<double> whole = run.study.literature.published_value(claim);
  judgement.published = claim.part.empty() ? whole : std::nullopt;
  judgement.unit = unit_of(claim, run.study);

  std::vector<Estimate> measured;
  std::vector<const PointResult*> results;
  for (const Point& point : points_of(run.study, claim)) {
    const auto found = std::ranges::find(run.points, point, &PointResult::point);
    const PointResult* result = found == run.points.end() ? nullptr : &*found;
    if (const std::string reason = obstacle(result, claim); !reason.empty()) {
      const bool broke =
          result != nullptr && (result->status == Status::Wrong || result->status == Status::Failed);
      judgement.verdict = claim.needs_gpu && !broke ? Verdict::NeedsGpu : Verdict::NotComparable;
      judgement.note = with_note(reason, claim.note);
      return judgement;
    }
    const Measurement& found_figure = *result->find(claim.metric);
    measured.push_back({found_figure, worker_medians(*result, found_figure)});
    results.push_back(result);
  }
  // A timed point's exact counts are the same on any machine.
  const bool counted = std::ranges::all_of(measured, [](const Estimate& each) {
    return each.origin == Origin::Simulated || each.origin == Origin::Static;
  });
  for (const Division& division : divisions_of(run, results)) {
    if (division.varies() && !(counted && division.axis.name == kMachineAxis)) {
      judgement.note = with_note("it would rest on " + division.finding, claim.note);
      return judgement;
    }
  }

  // A figure that rests on a model is modelled, whichever side the model is on.
  const bool modelled = std::ranges::count(measured, Origin::Modelled, &Measurement::origin) > 0;
  judgement.origin = modelled ? Origin::Modelled : measured[0].origin;
  if (claim.comparison == Comparison::Ranking) {
    judge_ranking(claim, run.study.metric(claim.metric), measured, judgement);
  } else if (claim.comparison == Comparison::Crossover) {
    judge_crossover(claim, run.study.metric(claim.metric), measured, judgement);
  } else if (!claim.part.empty() && whole) {
    const Estimate part{*results.front()->find(claim.part), {}};
    judgement.published = *whole - (measured.front().value - part.value);
    judge_figure(claim, part, part, judgement);
  } else {
    judge_figure(claim, measured.front(), measured.back(), judgement);
  }
  return judgement;
}

Table empty_scorecard() {
  return {{"paper", "claim", "published", "ours", "unit", "origin", "verdict", "note"}};
}

void add_to_scorecard(Table& scorecard, const Paper& paper, const Run& run) {
  for (const Claim& claim : run.study.literature.claims) {
    if (claim.paper != paper.id) {
      continue;
    }
    const Judgement judgement = judge(claim, run);
    scorecard.rows.push_back({paper.id, claim.name, cell_of(judgement.published, judgement.unit),
                              cell_of(judgement.ours, judgement.unit), judgement.unit,
                              std::string(judgement.origin ? to_string(*judgement.origin) : ""),
                              std::string(to_string(judgement.verdict)), judgement.note});
  }
}

}  // namespace mulbench
