// Published figures and claims: reading them, checking them against the study, and judging them.
#include "engine/analysis/claims.h"
#include "engine/plugin/study.h"
#include "engine/run/description_check.h"
#include "engine/run/worker_medians.h"
#include "tests/engine/toy_study.h"
#include "tests/support/expect_error.h"

namespace mulbench::test {
namespace {

using plugin::parse_literature;
using testing::HasSubstr;

constexpr const char* kPublished = R"(
[[papers]]
id = "toy2001"

[[figures]]
paper = "toy2001"
source = "Table 2"
metric = "cycles"
bits = 64
rows = [{ strategy = "fast", value = 500 }, { strategy = "plain", value = 625, source = "Table 3" }]

[[claims]]
paper = "toy2001"
metric = "cycles"
strategy = "fast"
bits = 64
tolerance = 5
rows = [{ name = "count" }, { name = "saving", baseline = { strategy = "plain" } }]
)";

TEST(PublishedFile, RowsInheritFromTheirGroupAndOtherKeysAreAxes) {
  const Literature literature = parse_literature(kPublished);
  ASSERT_EQ(literature.figures.size(), 2U);
  EXPECT_EQ(literature.figures[0].point, (Point{{"strategy", "fast"}, {"bits", 64}}));
  EXPECT_EQ(literature.figures[0].origin, Origin::Published);
  EXPECT_EQ(literature.figures[0].source, "Table 2");
  EXPECT_EQ(literature.figures[1].source, "Table 3");
  EXPECT_EQ(literature.published_value(literature.claims.at(0)), 500);
  EXPECT_EQ(literature.published_value(literature.claims.at(1)), 20);
  EXPECT_TRUE(parse_literature("").figures.empty());
}

TEST(PublishedFile, SaysWhatIsBroken) {
  EXPECT_ERROR(std::runtime_error, parse_literature("\n[[figures]\n"), "published.toml: line 2");
  EXPECT_ERROR(std::runtime_error, parse_literature("[[figure]]"), "unknown key 'figure'");
  EXPECT_ERROR(std::runtime_error, parse_literature("[[figures]]\nmetric = 'm'"), "'value' is missing");
  EXPECT_ERROR(std::runtime_error, parse_literature("[[claims]]\nname = 'n'\nmetric = 'm'"),
               "'tolerance' is missing");
  EXPECT_ERROR(std::runtime_error,
               parse_literature("[[figures]]\nmetric = 'm'\nvalue = 1\norigin = 'dreamt'"),
               "unknown origin 'dreamt'");
}

TEST(Consistency, CatchesEachKindOfMistake) {
  StudyDescription sound = toy_study();
  sound.literature = parse_literature(kPublished);
  EXPECT_THAT(inconsistencies(sound), testing::IsEmpty());

  StudyDescription study = sound;
  const auto expect_caught = [&](const std::string& problem) {
    EXPECT_THAT(inconsistencies(study), testing::Contains(HasSubstr(problem)));
    study = sound;
  };
  study.metrics.clear();
  expect_caught("no metrics");
  study.metrics[1].name = "rate";
  expect_caught("two metrics are named rate");
  study.axes[0].name = "operation";
  expect_caught("two axes are named operation");
  study.axes[0].name = "unit";
  expect_caught("the CSV has another column");
  study.axes[2].name = "method";
  expect_caught("no strategy axis");
  study.size_axis = "size";
  expect_caught("the size axis");
  study.axes[0].range = IntegerRange{1, 2};
  expect_caught("either choices or a range");
  study.axes[3].defaults = {};
  expect_caught("no default");
  study.axes[3].defaults = {64, 64};
  expect_caught("a default is repeated");
  study.axes[3].defaults = {65};
  expect_caught("no bits=65");
  study.axes[0].applies_when = {{"bits", {64}}};
  expect_caught("does not come before it");
  study.timed_when = Condition{{"target", {"huge"}}};
  expect_caught("timed_when: the study has no target=huge");

  study.literature.papers.push_back({"toy2001"});
  expect_caught("two papers are named toy2001");
  study.literature.figures[0].point["bitz"] = 64;
  expect_caught("figure 500 of toy2001: the study has no bitz=64");
  study.literature.figures[0].metric = "joules";
  expect_caught("no metric 'joules'");
  study.literature.figures[0].paper = "other2002";
  expect_caught("one of the papers or a peer");
  study.literature.figures[0].peer = "libtoy";
  expect_caught("one of the papers or a peer");
  study.literature.figures[0].source = "";
  expect_caught("no source");
  study.literature.figures[0].origin = Origin::Measured;
  expect_caught("published or imported");

  study.literature.claims[0].paper = "other2002";
  expect_caught("its paper is not listed");
  study.literature.claims[0].point["bits"] = 96;
  expect_caught("no such figure");
  study.literature.claims[0].point.erase("bits");
  expect_caught("needs a value for bits");
  study.literature.claims[0].tolerance = -1;
  expect_caught("tolerance is negative");
  study.literature.claims[1].baseline["strategy"] = "slow";
  expect_caught("claim 'saving': the study has no strategy=slow");
}

// The paper has 500 cycles against a baseline of 625, and the run 512 against 640: both save 20%.
class Claims : public testing::Test {
 protected:
  Claims() { run_.study.literature = parse_literature(kPublished); }

  Verdict verdict(const Claim& claim) const { return judge(claim, run_).verdict; }
  Measurement& baseline() { return run_.points[0].measurements[0]; }
  Measurement& ours() { return run_.points[1].measurements[0]; }

  mulbench::Run run_ = finished_run({"bits=64"});
  Claim count_ = parse_literature(kPublished).claims.at(0);
  Claim saving_ = parse_literature(kPublished).claims.at(1);
};

TEST_F(Claims, ACountIsReproducedUpToItsToleranceOnEitherSide) {
  for (const auto& [cycles, expected] : std::map<double, Verdict>{{474, Verdict::Differs},
                                                                  {475, Verdict::Reproduced},
                                                                  {525, Verdict::Reproduced},
                                                                  {526, Verdict::Differs}}) {
    ours().value = cycles;
    EXPECT_EQ(verdict(count_), expected) << cycles;
  }
}

TEST_F(Claims, AFittedOneIsByDesignAndCanStillDiffer) {
  count_.fitted = "We chose the schedule";
  EXPECT_EQ(verdict(count_), Verdict::ByDesign);
  EXPECT_THAT(judge(count_, run_).note, HasSubstr("We chose the schedule"));
  ours().value = 526;
  EXPECT_EQ(verdict(count_), Verdict::Differs);
}

TEST_F(Claims, APartIsJudgedWithoutTheRest) {
  count_.part = "code";
  EXPECT_EQ(verdict(count_), Verdict::NotComparable);
  run_.points[1].measurements.push_back({"code", 32, Origin::Static});
  EXPECT_EQ(judge(count_, run_).published, 20);
  EXPECT_EQ(judge(count_, run_).ours, 32);
  EXPECT_EQ(verdict(count_), Verdict::Differs);
  ours().value = 501;
  EXPECT_EQ(verdict(count_), Verdict::Reproduced);
}

Measurement timing(double value, double spread) {
  return {.metric = "cycles", .value = value, .confidence = Interval{value - spread, value + spread}};
}

TEST_F(Claims, ATimingIsJudgedByItsWholeInterval) {
  saving_.same_platform = false;
  baseline() = timing(100, 1);
  for (const auto& [measurement, expected] : {std::pair{timing(80, 0), Verdict::TrendAgrees},
                                              {timing(80, 8), Verdict::Inconclusive},
                                              {timing(86, 1), Verdict::Inconclusive},
                                              {timing(90, 1), Verdict::Inconclusive},
                                              {timing(95, 1), Verdict::Differs},
                                              {timing(68, 1), Verdict::Differs},
                                              {timing(90, 8), Verdict::Inconclusive}}) {
    ours() = measurement;
    EXPECT_EQ(verdict(saving_), expected) << judge(saving_, run_).note;
  }
  ours() = {.metric = "cycles", .value = 80};
  EXPECT_EQ(verdict(saving_), Verdict::Inconclusive);
}

// The machine's speed wanders by a third, and one worker is unkind to ours.
TEST_F(Claims, TimingsOfSeveralWorkersAreJudgedByTheirRatios) {
  saving_.same_platform = false;
  saving_.tolerance = 1;
  const auto verdict_with = [&](double usual_share, int unkind_workers) {
    std::vector<std::vector<PointResult>> by_worker;
    for (int worker = 0; worker < 15; ++worker) {
      baseline() = timing(100 + 2 * worker, 0);
      ours() = timing(baseline().value * (worker < unkind_workers ? 0.85 : usual_share), 0);
      by_worker.push_back(run_.points);
    }
    mulbench::Run run = run_;
    run.points = pooled(by_worker);
    return judge(saving_, run).verdict;
  };
  EXPECT_EQ(verdict_with(0.8, 1), Verdict::TrendAgrees);
  EXPECT_EQ(verdict_with(0.8, 6), Verdict::Inconclusive);
  EXPECT_EQ(verdict_with(0.82, 1), Verdict::Differs);
}

TEST_F(Claims, OnAnotherPlatformOnlyASavingCanAgree) {
  count_.same_platform = saving_.same_platform = false;
  EXPECT_EQ(verdict(count_), Verdict::NotComparable);
  EXPECT_EQ(verdict(saving_), Verdict::TrendAgrees);
  ours().value = 700;
  EXPECT_EQ(verdict(saving_), Verdict::Differs);
}

TEST_F(Claims, AnEmulatedFigureSettlesNone) {
  baseline().origin = Origin::Emulated;
  EXPECT_EQ(verdict(saving_), Verdict::NotComparable);
  ours().origin = Origin::Emulated;
  EXPECT_EQ(verdict(count_), Verdict::NotComparable);
  count_.needs_gpu = true;
  EXPECT_EQ(verdict(count_), Verdict::NeedsGpu);
  EXPECT_EQ(judge(count_, run_).ours, std::nullopt);
}

TEST_F(Claims, ASkippedPointMayNeedAGpuButAWrongOneDoesNot) {
  count_.needs_gpu = true;
  run_.points[1].status = Status::Skipped;
  EXPECT_EQ(verdict(count_), Verdict::NeedsGpu);
  run_.points[1].status = Status::Wrong;
  EXPECT_EQ(verdict(count_), Verdict::NotComparable);
}

TEST_F(Claims, AMissingOrZeroBaselineIsNotComparable) {
  baseline().value = 0;
  EXPECT_EQ(verdict(saving_), Verdict::NotComparable);
  run_.points.erase(run_.points.begin());
  EXPECT_EQ(verdict(saving_), Verdict::NotComparable);
  EXPECT_EQ(judge(saving_, run_).note, "not run");
}

TEST_F(Claims, AModelledBaselineMakesTheSavingModelled) {
  baseline().origin = Origin::Modelled;
  EXPECT_EQ(judge(saving_, run_).origin, Origin::Modelled);
}

TEST_F(Claims, AReproductionPlansEachPointOnce) {
  EXPECT_EQ(plan_reproduction(run_.study, run_.study.literature.papers[0], 1).points,
            (std::vector<PointResult>{{toy_point("fast", 64)}, {toy_point("plain", 64)}}));
}

TEST_F(Claims, OneOnRequestIsJudgedButNeverPlanned) {
  count_.on_request = true;
  run_.study.literature.claims = {count_};
  EXPECT_THAT(plan_reproduction(run_.study, run_.study.literature.papers[0], 1).points, testing::IsEmpty());
  EXPECT_EQ(verdict(count_), Verdict::Reproduced);
}

TEST_F(Claims, TheScorecardHasTheContractsColumns) {
  Table scorecard = empty_scorecard();
  add_to_scorecard(scorecard, run_.study.literature.papers[0], run_);
  EXPECT_EQ(to_csv(scorecard),
            "paper,claim,published,ours,unit,origin,verdict,note\n"
            "toy2001,count,500,512,cycles,simulated,reproduced,ours +2.4% (tolerance 5%)\n"
            "toy2001,saving,20,20,%,simulated,reproduced,ours +0.0 points (tolerance 5 points)\n");
}

constexpr const char* kRanking = R"(
[[claims]]
paper = "toy2001"
name = "order"
metric = "cycles"
bits = 64
comparison = "ranking"
along = { strategy = ["fast", "blocked", "plain"] }
tolerance = 2
)";

class Rankings : public testing::Test {
 protected:
  Judgement judged(double fast, double blocked, double plain) {
    const std::map<Value, double> values{{"fast", fast}, {"blocked", blocked}, {"plain", plain}};
    for (PointResult& result : run_.points) {
      result.measurements = {{claim_.metric, values.at(result.point.at("strategy")), Origin::Simulated}};
    }
    return judge(claim_, run_);
  }

  mulbench::Run run_ = finished_run({"bits=64", "strategy=plain,blocked,fast"});
  Claim claim_ = parse_literature(kRanking).claims.at(0);
};

TEST_F(Rankings, HoldIfEveryValueIsInItsPlace) {
  const Judgement judgement = judged(100, 200, 300);
  EXPECT_EQ(judgement.verdict, Verdict::Reproduced);
  EXPECT_EQ(judgement.published, 3);
  EXPECT_EQ(judgement.ours, 3);
  EXPECT_EQ(judgement.unit, "in place");
  claim_.same_platform = false;
  EXPECT_EQ(judged(100, 200, 300).verdict, Verdict::TrendAgrees);
}

TEST_F(Rankings, ASwapDisplacesBothAndTheNoteHasOurOrder) {
  const Judgement judgement = judged(100, 300, 200);
  EXPECT_EQ(judgement.verdict, Verdict::Differs);
  EXPECT_EQ(judgement.ours, 1);
  EXPECT_THAT(judgement.note, HasSubstr("the paper has fast, blocked, plain; ours is fast, plain, blocked"));
  EXPECT_EQ(judged(300, 200, 100).ours, 0);
}

TEST_F(Rankings, OfTimingsAreDecidedOnlyBeyondTheNoise) {
  const auto verdict_with = [&](const Measurement& blocked) {
    judged(100, 0, 300);
    std::ranges::find(run_.points, Value("blocked"), [](const PointResult& each) {
      return each.point.at("strategy");
    })->measurements = {blocked};
    return judge(claim_, run_).verdict;
  };
  EXPECT_EQ(verdict_with(timing(110, 3)), Verdict::Reproduced);
  EXPECT_EQ(verdict_with(timing(110, 20)), Verdict::Inconclusive);
  EXPECT_EQ(verdict_with(timing(90, 20)), Verdict::Inconclusive);
  EXPECT_EQ(verdict_with(timing(90, 5)), Verdict::Differs);
}

TEST_F(Rankings, ValuesWithinTheToleranceAreLevelButThatDoesNotChain) {
  EXPECT_EQ(judged(100, 98, 300).ours, 3);
  EXPECT_EQ(judged(100, 97.9, 300).ours, 1);
  EXPECT_EQ(judged(100, 98.5, 97).ours, 1);
}

TEST_F(Rankings, FollowTheMetricsBetterDirection) {
  claim_.metric = "rate";
  EXPECT_EQ(judged(300, 200, 100).verdict, Verdict::Reproduced);
  EXPECT_EQ(judged(100, 200, 300).verdict, Verdict::Differs);
}

TEST_F(Rankings, NeedEveryPointAndAreModelledIfAnyIs) {
  run_.points[1].measurements[0].origin = Origin::Modelled;
  EXPECT_EQ(judge(claim_, run_).origin, Origin::Modelled);
  run_.points[1].status = Status::Skipped;
  EXPECT_EQ(judge(claim_, run_).verdict, Verdict::NotComparable);
  run_.study.literature.claims = {claim_};
  EXPECT_EQ(plan_reproduction(run_.study, run_.study.literature.papers[0], 1).points.size(), 3U);
}

TEST_F(Rankings, MustListDifferentValuesOfOneAxis) {
  const auto problems = [&](const std::function<void(Claim&)>& change) {
    run_.study.literature.claims = {claim_};
    change(run_.study.literature.claims[0]);
    return inconsistencies(run_.study);
  };
  const auto refused = testing::Contains(HasSubstr("a ranking needs `along`"));
  EXPECT_THAT(problems([](Claim&) {}), testing::IsEmpty());
  EXPECT_THAT(problems([](Claim& claim) { claim.along.clear(); }), refused);
  EXPECT_THAT(problems([](Claim& claim) { claim.along["strategy"] = {"fast"}; }), refused);
  EXPECT_THAT(problems([](Claim& claim) { claim.along["strategy"] = {"fast", "plain", "fast"}; }), refused);
  EXPECT_THAT(problems([](Claim& claim) { claim.baseline = {{"bits", 128}}; }), refused);
  EXPECT_THAT(problems([](Claim& claim) { claim.comparison = Comparison::Ratio; }),
              testing::Contains(HasSubstr("only a crossover or a ranking")));
}

}  // namespace
}  // namespace mulbench::test
