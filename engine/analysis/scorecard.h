// Every paper's claims, judged from whatever the store holds.
#pragma once

#include "engine/analysis/claims.h"
#include "engine/chart/chart_data.h"
#include "engine/client/catalog.h"
#include "engine/store/store.h"

namespace mulbench {

struct ScoredClaim {
  Claim claim;
  Judgement judgement;
  std::optional<int64_t> run_id = std::nullopt;  // empty until a run has finished its points
  std::optional<double> tuned = std::nullopt;    // the same quantity with our `tuned` strategy

  // Ours against the paper's: "+2.1%", or "-0.4 points" for a percentage. Empty if that means nothing.
  [[nodiscard]] std::string difference() const;
};

struct ScoredPaper {
  const StudyDescription* study;
  const Paper* paper;
  std::vector<ScoredClaim> claims = {};
};

// The points of the paper's claims, and the same with `tuned`.
Run plan_scorecard_run(const StudyDescription& study, const Paper& paper, int64_t seed);

// A claim is judged within one run, so timings are never mixed: the newest that has its points. A run that
// skipped them, or was disturbed, gives way to an older one that did not. A user's imported numbers settle
// nothing. The result points into the catalog.
std::vector<ScoredPaper> score_papers(const Catalog& catalog, const Store& store);

// The claim's points and no others, with the paper's figure. A ranking is in the paper's order.
ChartSpec chart_of_claim(const Claim& claim, const Run& run);

}  // namespace mulbench
