#include "engine/analysis/scorecard.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "engine/run/provenance.h"

namespace mulbench {
namespace {

const Value kTuned = "tuned";

bool is_about_order(const Claim& claim) {
  return claim.comparison == Comparison::Crossover || claim.comparison == Comparison::Ranking;
}

std::optional<Claim> with_tuned(const StudyDescription& study, Claim claim) {
  if (is_about_order(claim) || !study.axis(kStrategyAxis).accepts(kTuned)) {
    return std::nullopt;
  }
  claim.point[kStrategyAxis] = kTuned;
  return claim;
}

std::vector<Point> points_for(const StudyDescription& study, Claim claim) {
  claim.on_request = false;
  const StudyDescription alone{.axes = study.axes, .literature = {.claims = {claim}}};
  std::vector<Point> points;
  for (PointResult& planned : plan_reproduction(alone, {claim.paper}, kDefaultSeed).points) {
    points.push_back(std::move(planned.point));
  }
  return points;
}

bool is_our_own_result(const PointResult& result) {
  return result.status != Status::Pending && !is_from_a_table(result);
}

// Looks up claims in one study's stored runs.
class Search {
 public:
  Search(const StudyDescription& study, const Store& store, const std::vector<RunSummary>& runs)
      : store_(store), scratch_{.study = study} {
    for (const RunSummary& run : runs) {
      if (run.study == study.id) {
        run_ids_.push_back(run.header.id);
      }
    }
  }

  ScoredClaim score(const Claim& claim) {
    const std::vector<Point> points = points_for(scratch_.study, claim);
    scratch_.points.clear();
    ScoredClaim scored{claim, judge(claim, scratch_)};
    for (const int64_t run_id : run_ids_) {
      scratch_.points = store_.load_points(run_id, points);
      if (std::ranges::count_if(scratch_.points, is_our_own_result) < std::ssize(points)) {
        continue;
      }
      const bool skipped = std::ranges::any_of(scratch_.points, [&](const PointResult& result) {
        const Measurement* figure = result.find(claim.metric);
        return result.status == Status::Skipped || (figure != nullptr && result.is_disturbed(*figure));
      });
      if (!skipped || !scored.run_id) {
        scored = {claim, judge(claim, scratch_), run_id};
      }
      if (!skipped) {
        break;
      }
    }
    return scored;
  }

 private:
  const Store& store_;
  Run scratch_;  // the installed study, so that today's claims and tolerances apply
  std::vector<int64_t> run_ids_;
};

}  // namespace

std::string ScoredClaim::difference() const {
  const auto& [published, ours] = std::tie(judgement.published, judgement.ours);
  if (!published || !ours || is_about_order(claim) || judgement.verdict == Verdict::NotComparable) {
    return {};
  }
  if (*ours == *published) {
    return "equal";
  }
  const auto signed_text = [](double gap) {
    return fmt::format("{:+.{}f}", gap, std::abs(gap) < 0.1 ? 2 : 1);
  };
  if (judgement.unit == "%") {
    return signed_text(*ours - *published) + " points";
  }
  return *published == 0 ? "" : signed_text(-percent_saved(*ours, *published)) + '%';
}

Run plan_scorecard_run(const StudyDescription& study, const Paper& paper, int64_t seed) {
  StudyDescription widened = study;
  for (const Claim& claim : study.literature.claims) {
    if (const std::optional<Claim> tuned = with_tuned(study, claim)) {
      widened.literature.claims.push_back(*tuned);
    }
  }
  Run run = plan_reproduction(widened, paper, seed);
  run.study = study;
  return run;
}

std::vector<ScoredPaper> score_papers(const Catalog& catalog, const Store& store) {
  const std::vector<RunSummary> runs = store.runs();
  std::vector<ScoredPaper> papers;
  for (const StudyDescription& study : catalog.studies) {
    Search search(study, store, runs);
    for (const Paper& paper : study.literature.papers) {
      ScoredPaper scored{&study, &paper};
      for (const Claim& claim : study.literature.claims) {
        if (claim.paper != paper.id) {
          continue;
        }
        scored.claims.push_back(search.score(claim));
        if (const std::optional<Claim> tuned = with_tuned(study, claim)) {
          scored.claims.back().tuned = search.score(*tuned).judgement.ours;
        }
      }
      if (!scored.claims.empty()) {
        papers.push_back(std::move(scored));
      }
    }
  }
  return papers;
}

ChartSpec chart_of_claim(const Claim& claim, const Run& run) {
  const bool along_names = claim.along.empty() || claim.comparison == Comparison::Ranking;
  const std::string& across = along_names ? run.study.size_axis : claim.along.begin()->first;
  ChartSpec spec{.metric = claim.metric, .x_axis = across, .series_axis = kStrategyAxis};
  for (const auto& [name, value] : with_defaults(run.study, claim.point)) {
    if (name != kStrategyAxis && name != across && !claim.baseline.contains(name) &&
        !claim.along.contains(name) && run.values_of(run.study.axis(name)).size() > 1) {
      spec.only[name] = {value};
    }
  }
  spec.baseline = claim.baseline;
  // Figures from another platform are drawn only as ratios.
  if (!claim.same_platform && claim.comparison == Comparison::Ranking) {
    spec.baseline[claim.along.begin()->first] = claim.along.begin()->second.front();
  }
  std::set<Value> named{kTuned};
  for (const Point& point : points_for(run.study, claim)) {
    if (point.contains(kStrategyAxis)) {
      named.insert(point.at(kStrategyAxis));
    }
  }
  for (const Value& strategy : run.values_of(run.study.axis(kStrategyAxis))) {
    if (named.contains(strategy)) {
      spec.only[kStrategyAxis].push_back(strategy);
    }
  }
  std::set<Value> sizes;
  for (const PointResult& result : run.points) {
    if (result.point.contains(across) && std::ranges::all_of(spec.only, [&](const auto& entry) {
          return !result.point.contains(entry.first) ||
                 std::ranges::count(entry.second, result.point.at(entry.first)) > 0;
        })) {
      sizes.insert(result.point.at(across));
    }
  }
  if (sizes.size() < 2 || !run.study.axis(across).range) {
    spec.kind = ChartKind::Bars;
    spec.x_axis = sizes.size() < 2 ? kStrategyAxis : across;
  }
  return spec;
}

}  // namespace mulbench
