#include "engine/analysis/claims.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "engine/run/provenance.h"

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
  if (claim.baseline.empty()) {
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
  if (measurement == nullptr) {
    return "the point has no " + claim.metric;
  }
  if (is_from_a_table(*result)) {
    return "an imported figure is not ours, and settles no claim";
  }
  if (result->is_disturbed(*measurement)) {
    return "a disturbed timing settles no claim";
  }
  return measurement->origin == Origin::Emulated ? "an emulated figure settles no claim" : "";
}

std::string joined(const std::string& finding, const std::string& note) {
  return note.empty() ? finding : finding + ". " + note;
}

Verdict agreement(const Claim& claim) {
  return claim.same_platform ? Verdict::Reproduced : Verdict::TrendAgrees;
}

// Where the two cross depends on the platform, so the claim is only that they do.
void judge_crossover(const Claim& claim, const Metric& metric,
                     const std::vector<const Measurement*>& measured, Judgement& judgement) {
  const auto is_ahead = [&](size_t step) {
    const double lead = measured[2 * step]->value - measured[2 * step + 1]->value;
    return metric.better == Better::Higher ? lead > 0 : lead < 0;
  };
  const std::vector<Value>& values = claim.along.begin()->second;
  size_t first = values.size();
  while (first > 0 && is_ahead(first - 1)) {
    --first;
  }
  const bool crosses = first > 0 && first < values.size();
  judgement.verdict = crosses ? Verdict::TrendAgrees : Verdict::Differs;
  if (crosses) {
    judgement.ours = static_cast<double>(std::get<int64_t>(values[first]));
  }
  const std::string finding = crosses      ? "ours is behind at " + to_string(values[first - 1])
                              : first == 0 ? "ours is ahead throughout"
                                           : "ours is still behind at " + to_string(values.back());
  judgement.note = joined(finding, claim.note);
}

// A value is in its place if it is in the paper's order with each of the others, or level within the
// tolerance.
void judge_ranking(const Claim& claim, const Metric& metric, const std::vector<const Measurement*>& measured,
                   Judgement& judgement) {
  const auto cost = [&](size_t place) {
    return metric.better == Better::Lower ? measured[place]->value : -measured[place]->value;
  };
  std::vector<bool> in_place(measured.size(), true);
  for (size_t later = 1; later < measured.size(); ++later) {
    for (size_t earlier = 0; earlier < later; ++earlier) {
      if (100 * (cost(earlier) - cost(later)) > claim.tolerance * std::abs(cost(earlier))) {
        in_place[earlier] = in_place[later] = false;
      }
    }
  }
  judgement.ours = static_cast<double>(std::count(in_place.begin(), in_place.end(), true));
  judgement.verdict =
      *judgement.ours == static_cast<double>(measured.size()) ? agreement(claim) : Verdict::Differs;

  std::vector<size_t> order(measured.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, cost);
  std::string names;
  for (const size_t place : order) {
    names += (names.empty() ? "" : ", ") + to_string(claim.along.begin()->second[place]);
  }
  judgement.note =
      joined(fmt::format("ours from the best: {} (level within {:g}%)", names, claim.tolerance), claim.note);
}

Cell cell_of(std::optional<double> value, const std::string& unit) {
  if (!value) {
    return {};
  }
  return unit == "%" || unit == "times" ? std::round(*value * 100) / 100 : *value;
}

}  // namespace

std::string_view to_string(Verdict verdict) {
  constexpr std::array kNames{"reproduced", "trend agrees", "differs", "not comparable", "needs a GPU"};
  return kNames.at(static_cast<size_t>(verdict));
}

Run plan_reproduction(const StudyDescription& study, const Paper& paper, int64_t seed) {
  Run run{{.title = "reproduce " + paper.id}, study, {.study = study.id, .seed = seed}, {}};
  for (const Claim& claim : study.literature.claims) {
    for (const Point& point : points_of(study, claim)) {
      if (claim.paper == paper.id && std::ranges::count(run.points, point, &PointResult::point) == 0) {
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
  judgement.published = run.study.literature.published_value(claim);
  judgement.unit = unit_of(claim, run.study);

  std::vector<const Measurement*> measured;
  std::vector<const PointResult*> results;
  for (const Point& point : points_of(run.study, claim)) {
    const auto found = std::ranges::find(run.points, point, &PointResult::point);
    const PointResult* result = found == run.points.end() ? nullptr : &*found;
    if (const std::string reason = obstacle(result, claim); !reason.empty()) {
      const bool broke =
          result != nullptr && (result->status == Status::Wrong || result->status == Status::Failed);
      judgement.verdict = claim.needs_gpu && !broke ? Verdict::NeedsGpu : Verdict::NotComparable;
      judgement.note = joined(reason, claim.note);
      return judgement;
    }
    measured.push_back(result->find(claim.metric));
    results.push_back(result);
  }
  // A timed point's exact counts are the same on any machine.
  const bool counted = std::ranges::all_of(measured, [](const Measurement* each) {
    return each->origin == Origin::Simulated || each->origin == Origin::Static;
  });
  for (const Division& division : divisions_of(run, results)) {
    if (division.varies() && !(counted && division.axis.name == kMachineAxis)) {
      judgement.note = joined("it would rest on " + division.finding, claim.note);
      return judgement;
    }
  }

  // A figure that rests on a model is modelled, whichever side the model is on.
  const bool modelled = std::ranges::count(measured, Origin::Modelled, &Measurement::origin) > 0;
  judgement.origin = modelled ? Origin::Modelled : measured[0]->origin;
  if (claim.comparison == Comparison::Ranking) {
    judge_ranking(claim, run.study.metric(claim.metric), measured, judgement);
    return judgement;
  }
  if (claim.comparison == Comparison::Crossover) {
    judge_crossover(claim, run.study.metric(claim.metric), measured, judgement);
    return judgement;
  }
  const double ours = claim.quantity(measured.front()->value, measured.back()->value);
  if (!std::isfinite(ours)) {
    judgement.note = joined("our baseline is zero", claim.note);
    return judgement;
  }
  judgement.ours = ours;
  if (!judgement.published || (!claim.same_platform && claim.baseline.empty())) {
    judgement.note = joined("the paper has no figure for this platform", claim.note);
    return judgement;
  }
  const bool in_points = judgement.unit == "%";
  const double published = *judgement.published;
  const double difference =
      in_points || ours == published ? ours - published : -percent_saved(ours, published);
  judgement.verdict = std::abs(difference) <= claim.tolerance ? agreement(claim) : Verdict::Differs;
  // A note that began with its sign would be a formula to a spreadsheet.
  judgement.note = joined(fmt::format("ours {0:+.1f}{1} (tolerance {2:g}{1})", difference,
                                      in_points ? " points" : "%", claim.tolerance),
                          claim.note);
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
