// A disturbed timing is marked wherever it shows, and settles nothing. Nor does a machine's drift.
#include <gmock/gmock.h>

#include "engine/analysis/claims.h"
#include "engine/analysis/compare.h"
#include "engine/report/report.h"
#include "engine/report/summary.h"
#include "engine/run/run_export.h"
#include "tests/engine/toy_study.h"

namespace mulbench::test {
namespace {

using testing::HasSubstr;

mulbench::Run timed_run(double factor, const char* yardstick = "1000 1000") {
  mulbench::Run run = finished_run();
  for (PointResult& result : run.points) {
    Measurement& figure = result.measurements[0];
    figure.value *= factor;
    figure.origin = Origin::Measured;
    figure.confidence = {0.999 * figure.value, 1.001 * figure.value};
    result.evidence[kYardstickFact] = yardstick;
  }
  return run;
}

Change first_change(const mulbench::Run& first, const mulbench::Run& second) {
  return compare_runs(first, second, {"cycles"}).differences.at(0).change;
}

TEST(Drift, ATimingIsBetterOnlyByMoreThanTheMachineHasChanged) {
  EXPECT_EQ(first_change(timed_run(1), timed_run(0.74)), Change::Better);
  EXPECT_EQ(first_change(timed_run(1), timed_run(0.74, "750 750")), Change::WithinNoise);
  EXPECT_EQ(first_change(timed_run(1), timed_run(0.5, "750 750")), Change::Better);
  EXPECT_EQ(first_change(timed_run(1), timed_run(0.74, "750 1000")), Change::WithinNoise);
  EXPECT_EQ(first_change(timed_run(1), timed_run(0.97)), Change::WithinNoise);
}

TEST(Drift, ABatchOfAnotherSizeIsNoBetterOrWorse) {
  mulbench::Run larger = timed_run(2);
  EXPECT_EQ(first_change(timed_run(1), larger), Change::Worse);
  larger.study.metrics[0].grows_with = "cycles";
  EXPECT_EQ(first_change(timed_run(1), larger), Change::NotComparable);
}

TEST(Disturbed, ATimingSettlesNothingAndIsMarkedEverywhere) {
  mulbench::Run run = timed_run(1);
  Claim claim;
  claim.metric = "cycles";
  claim.point = run.points[0].point;
  EXPECT_TRUE(judge(claim, run).ours);
  run.points[0].detail = "disturbed: other work took the cores";
  EXPECT_FALSE(judge(claim, run).ours);
  EXPECT_EQ(first_change(timed_run(3), run), Change::Disturbed);
  EXPECT_THAT(to_text(wide_table(run, false)), HasSubstr("disturbed"));

  const std::vector<const mulbench::Run*> runs{&run};
  ChartSpec spec = default_chart(run);
  const Summary summary = summarise_chart(runs, build_chart(run, spec), spec);
  EXPECT_THAT(to_markdown(summary), testing::AllOf(HasSubstr("! |"), HasSubstr("marks a disturbed timing")));
  EXPECT_THAT(to_csv(to_table(summary)), HasSubstr("(disturbed)"));
  EXPECT_THAT(
      to_html_report(runs, spec, [](const auto&, const auto&) { return R"(<svg viewBox="0 0 1 1"></svg>)"; }),
      HasSubstr("other work took the cores"));

  // So is whatever is divided by it.
  spec.baseline = {{"strategy", "plain"}};
  const ChartData relative = build_chart(run, spec);
  EXPECT_TRUE(relative.series.at(1).points.at(0).disturbed);
  EXPECT_FALSE(relative.series.at(1).points.at(1).disturbed);
}

}  // namespace
}  // namespace mulbench::test
