#include "engine/analysis/scorecard.h"

#include <gmock/gmock.h>

#include "engine/run/worker_medians.h"
#include "tests/engine/toy_study.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::test {
namespace {

class Scorecard : public testing::Test {
 protected:
  Scorecard() {
    study_.axes[2].choices.push_back({"tuned"});
    study_.literature.figures = {toy_figure(toy_point("plain", 64), 625)};
    study_.literature.claims = {{.paper = "toy2001",
                                 .name = "plain",
                                 .point = toy_point("plain", 64),
                                 .metric = "cycles",
                                 .tolerance = 5}};
    catalog_.studies = {study_};
  }

  // The claim's point gets this result, and `tuned` 400 cycles.
  void store(Status status, double cycles = 0, Origin origin = Origin::Simulated, const Facts& facts = {}) {
    mulbench::Run run = plan_scorecard_run(study_, study_.literature.papers[0], kDefaultSeed);
    ASSERT_EQ(run.points.size(), 2U);
    run.points[0] = {run.points[0].point, status, "", {{"cycles", cycles, origin}}, {}, facts};
    run.points[1] = {run.points[1].point, Status::Ok, "", {{"cycles", 400, origin}}};
    store_.add_finished_runs({&run, 1});
  }

  ScoredClaim scored() { return score_papers(catalog_, store_).at(0).claims.at(0); }

  TemporaryDirectory folder_;
  Store store_{folder_ / "results.sqlite"};
  StudyDescription study_ = toy_study();
  Catalog catalog_;
};

TEST_F(Scorecard, ARoughTimingLeavesAnOlderVerdictButAThoroughOneDoesNot) {
  store(Status::Ok, 700);
  store(Status::Ok, 640, Origin::Measured);
  EXPECT_EQ(scored().judgement.verdict, Verdict::Differs);
  mulbench::Run thorough = plan_scorecard_run(study_, study_.literature.papers[0], kDefaultSeed);
  const std::vector<PointResult> rough = store_.load_run(2).points;
  thorough.points = pooled(std::vector{rough, rough});
  store_.add_finished_runs({&thorough, 1});
  EXPECT_EQ(scored().judgement.verdict, Verdict::Inconclusive);
}

TEST_F(Scorecard, TheNewestRunWithAClaimsPointsSettlesIt) {
  EXPECT_FALSE(scored().run_id);
  EXPECT_EQ(scored().judgement.published, 625);
  store(Status::Ok, 640);
  EXPECT_EQ(scored().judgement.verdict, Verdict::Reproduced);
  EXPECT_EQ(scored().difference(), "+2.4%");
  EXPECT_EQ(scored().tuned, 400);
  store(Status::Ok, 700);
  EXPECT_EQ(scored().judgement.verdict, Verdict::Differs);
  store_.delete_run(2);
  EXPECT_EQ(scored().run_id, 1);
}

TEST_F(Scorecard, OnlyOurOwnFinishedResultsCountAndAWrongOneIsNotHidden) {
  store(Status::Ok, 640);
  store(Status::Skipped);
  store(Status::Pending);
  store(Status::Ok, 625, Origin::Imported);
  store(Status::Ok, 625, Origin::Simulated, {{"file", "edited.csv"}});
  EXPECT_EQ(scored().run_id, 1);
  store(Status::Wrong);
  EXPECT_EQ(scored().run_id, 6);
  EXPECT_EQ(scored().judgement.verdict, Verdict::NotComparable);
}

TEST_F(Scorecard, APlantedDifferenceChangesTheVerdict) {
  Claim claim{.point = toy_point("fast", 64),
              .metric = "cycles",
              .baseline = {{"strategy", "plain"}},
              .comparison = Comparison::Difference,
              .published = 128,
              .tolerance = 5};
  EXPECT_EQ(judge(claim, finished_run()).verdict, Verdict::Reproduced);
  claim.published = 140;
  EXPECT_EQ(judge(claim, finished_run()).verdict, Verdict::Differs);
}

TEST_F(Scorecard, AClaimsChartHasOurValueAndThePapersAndNoOthers) {
  const Claim& claim = study_.literature.claims[0];
  auto run = finished_run({"operation=square,multiply"});
  run.study = study_;
  const ChartData chart = build_chart(run, chart_of_claim(claim, run));
  std::vector<std::pair<Origin, double>> shown;
  for (const ChartSeries& series : chart.series) {
    for (const ChartPoint& point : series.points) {
      shown.emplace_back(point.origin, point.y);
    }
  }
  const Judgement judgement = judge(claim, run);
  EXPECT_THAT(shown, testing::ElementsAre(std::pair(Origin::Simulated, judgement.ours.value()),
                                          std::pair(Origin::Published, judgement.published.value())));
  EXPECT_EQ(chart.title, claim.name);
}

}  // namespace
}  // namespace mulbench::test
