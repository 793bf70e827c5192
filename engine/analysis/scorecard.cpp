#include "engine/analysis/scorecard.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "engine/chart/value_labels.h"
#include "engine/run/provenance.h"
#include "engine/run/worker_medians.h"
#include "engine/support/lists.h"

namespace mulbench {
namespace {

const Value kTuned = kTunedStrategy;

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
      const Measurement* first = scratch_.points.front().find(claim.metric);
      const bool is_thorough = first != nullptr && !worker_medians(scratch_.points.front(), *first).empty();
      const Judgement judgement = judge(claim, scratch_);
      // An ordinary sweep's timings are too rough for some claims that an older, longer run has settled.
      const bool is_weak = skipped || (judgement.verdict == Verdict::Inconclusive && !is_thorough);
      if (!is_weak || !scored.run_id) {
        scored = {claim, judgement, run_id};
      }
      if (!is_weak) {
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
  const StudyDescription& study = run.study;
  const bool is_ranking = claim.comparison == Comparison::Ranking;
  std::string across = kStrategyAxis;
  if (!claim.along.empty()) {
    across = claim.along.begin()->first;
  } else if (!claim.baseline.empty() && !claim.baseline.contains(kStrategyAxis)) {
    across = claim.baseline.begin()->first;
  }
  const bool crosses = claim.comparison == Comparison::Crossover;
  ChartSpec spec{.metric = claim.part.empty() ? claim.metric : claim.part,
                 .x_axis = across,
                 .series_axis = crosses ? kStrategyAxis : across,
                 .kind = crosses ? ChartKind::Lines : ChartKind::Bars,
                 .baseline = claim.comparison == Comparison::Difference ? Point() : claim.baseline};
  // A run from an older release may not know the claim.
  if (std::ranges::count(study.literature.claims, claim.name, &Claim::name) > 0) {
    spec.claim = claim.name;
  }
  spec.show_published = spec.claim.empty() || !claim.along.empty();
  for (const Point& point : points_for(study, claim)) {
    for (const auto& [axis, value] : point) {
      add_once(spec.only[axis], value);
    }
  }
  std::erase_if(spec.only, [&](const auto& clause) {
    return clause.first != kStrategyAxis && run.values_of(study.axis(clause.first)) == clause.second;
  });
  if (is_ranking) {
    const std::vector<Value>& order = claim.along.begin()->second;
    for (const Value& value : order) {
      spec.edits.order.push_back(value_label(study, study.axis(across), value));
    }
    // Figures from another platform are drawn only as ratios.
    if (!claim.same_platform) {
      spec.baseline[across] = order.front();
    }
  }
  return spec;
}

}  // namespace mulbench
