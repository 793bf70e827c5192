// Tests a paper's claims against a run.
#pragma once

#include "engine/run/run.h"
#include "engine/support/table.h"

namespace mulbench {

enum class Verdict : uint8_t {
  Reproduced,
  TrendAgrees,
  ByDesign,
  Differs,
  Inconclusive,
  NotComparable,
  NeedsGpu
};

std::string_view to_string(Verdict verdict);

struct Judgement {
  Verdict verdict = Verdict::NotComparable;
  std::optional<double> published;
  std::optional<double> ours;
  std::optional<Origin> origin;  // of ours
  std::string unit;
  std::string note;
};

// A run of just the points that the paper's claims need.
Run plan_reproduction(const StudyDescription& study, const Paper& paper, int64_t seed);

Judgement judge(const Claim& claim, const Run& run);

// The contract's columns, with no rows yet.
Table empty_scorecard();
void add_to_scorecard(Table& scorecard, const Paper& paper, const Run& run);

}  // namespace mulbench
