// What timings on several platforms need: defaults that follow the target, ratios, crossovers and fits.
#include <gmock/gmock.h>

#include "engine/analysis/claims.h"
#include "engine/chart/amdahl.h"
#include "engine/chart/chart_data.h"
#include "engine/run/description_check.h"
#include "tests/engine/toy_study.h"

namespace mulbench::test {
namespace {

using testing::Contains;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

StudyDescription study_with_large_defaults() {
  StudyDescription study = toy_study();
  study.axes[3].defaults_when = {{{{"target", {"large"}}}, {512}}};
  return study;
}

std::vector<double> values_of(const ChartSeries& series) {
  std::vector<double> values;
  std::ranges::transform(series.points, std::back_inserter(values), &ChartPoint::y);
  return values;
}

TEST(ConditionalDefaults, FollowEachPointsEarlierAxes) {
  const StudyDescription study = study_with_large_defaults();
  const Sweep both = toy_sweep({"target=small,large", "strategy=fast"});
  const Point large = overridden(toy_point("fast", 512), {{"target", "large"}});
  EXPECT_THAT(expand(study, both), ElementsAre(toy_point("fast", 64), toy_point("fast", 128), large));
  EXPECT_EQ(count_points(study, both), 3);
  EXPECT_THAT(defaults_in(study, both, study.axis("bits")), ElementsAre(Value(64), Value(128), Value(512)));
  EXPECT_EQ(with_defaults(study, {{"target", "large"}, {"strategy", "fast"}}), large);
  EXPECT_EQ(summarise(study, toy_sweep({"target=large", "bits=512"})), "target=large");
  EXPECT_EQ(count_points(study, toy_sweep({"target=small,large", "strategy=fast", "bits=32"})), 2);
}

TEST(ConditionalDefaults, AreChecked) {
  StudyDescription study = study_with_large_defaults();
  EXPECT_THAT(inconsistencies(study), testing::IsEmpty());
  study.axes[0].defaults_when = {{{{"bits", {64}}}, {"huge"}}};
  EXPECT_THAT(inconsistencies(study),
              ElementsAre(HasSubstr("does not come before"), HasSubstr("target=huge")));
}

TEST(RatioClaims, AgreeInTrendOnAnotherPlatform) {
  mulbench::Run run = finished_run();
  run.study.literature.figures = {toy_figure(toy_point("fast", 64), 5),
                                  toy_figure(toy_point("fast", 128), 10.5)};
  Claim claim{.paper = "toy2001",
              .point = toy_point("fast", 128),
              .metric = "cycles",
              .baseline = {{"bits", 64}},
              .comparison = Comparison::Ratio,
              .tolerance = 5,
              .same_platform = false};
  const Judgement judgement = judge(claim, run);
  EXPECT_EQ(judgement.published, 2.1);
  EXPECT_EQ(judgement.ours, 2);
  EXPECT_EQ(judgement.verdict, Verdict::TrendAgrees);
  claim.tolerance = 4;
  EXPECT_EQ(judge(claim, run).verdict, Verdict::Differs);
}

TEST(CrossoverClaims, NeedALeadThatIsWonAndKept) {
  const Claim claim{.paper = "toy2001",
                    .point = {{"strategy", "fast"}},
                    .metric = "cycles",
                    .baseline = {{"strategy", "plain"}},
                    .comparison = Comparison::Crossover,
                    .along = {{"bits", {32, 64, 96}}},
                    .published = 1000,
                    .same_platform = false};
  const auto judged = [&](const std::vector<double>& fast) {  // plain takes 320, 640 and 960
    mulbench::Run run = finished_run({"bits=32..96"});
    for (size_t index = 0; index < fast.size(); ++index) {
      run.points.at(3 + index).measurements.front().value = fast[index];
    }
    return judge(claim, run);
  };
  EXPECT_EQ(judged({500, 600, 700}).verdict, Verdict::TrendAgrees);
  EXPECT_EQ(judged({500, 600, 700}).ours, 64);
  EXPECT_EQ(judged({300, 700, 700}).ours, 96);
  EXPECT_EQ(judged({300, 600, 700}).verdict, Verdict::Differs);
  EXPECT_EQ(judged({500, 600, 999}).verdict, Verdict::Differs);

  StudyDescription study = toy_study();
  study.literature.claims = {claim};
  EXPECT_THAT(inconsistencies(study), testing::IsEmpty());
  EXPECT_EQ(plan_reproduction(study, study.literature.papers.front(), 1).points.size(), 6);
  study.literature.claims.front().along.clear();
  EXPECT_THAT(inconsistencies(study), Contains(HasSubstr("needs `along`")));
}

TEST(OtherPlatforms, AreDrawnOnlyRelativeToABaseline) {
  mulbench::Run run = finished_run({"strategy=fast"});
  run.study.literature.figures = {toy_figure(toy_point("fast", 64), 5),
                                  toy_figure(toy_point("fast", 128), 15)};
  for (Figure& figure : run.study.literature.figures) {
    figure.same_platform = false;
  }
  ChartSpec spec = default_chart(run);
  EXPECT_EQ(build_chart(run, spec).series.size(), 1);
  EXPECT_THAT(build_chart(run, spec).hints, Contains(HasSubstr("another platform")));

  spec.baseline = {{"bits", 64}};
  const ChartData chart = build_chart(run, spec);
  EXPECT_EQ(chart.y_label, "Body cycles, relative to 64 bits");
  EXPECT_THAT(values_of(chart.series.at(0)), ElementsAre(1, 2));
  EXPECT_THAT(values_of(chart.series.at(1)), ElementsAre(1, 3));
  EXPECT_EQ(chart.series.at(1).points.front().origin, Origin::Published);
}

TEST(Baselines, MayHaveAxesThatThePointLacks) {
  const mulbench::Run run = finished_run({"strategy=blocked,fast", "width=9"});
  ChartSpec spec = default_chart(run);
  spec.baseline = {{"strategy", "blocked"}};
  EXPECT_THAT(values_of(build_chart(run, spec).series.at(1)), ElementsAre(0.8, 0.8));
  spec.baseline = {{"strategy", "plain"}};
  EXPECT_THAT(build_chart(run, spec).notes, Contains(HasSubstr("4 with no baseline")));
}

TEST(ChartVariants, MeanTheSameInEveryColour) {
  mulbench::Run run = finished_run({"operation=square,multiply"});
  for (PointResult& result : run.points) {
    if (includes(result.point, {{"operation", "square"}, {"strategy", "fast"}})) {
      result = {result.point, Status::Skipped};
    }
  }
  const ChartData chart = build_chart(run, default_chart(run));
  ASSERT_EQ(chart.series.size(), 3);
  for (const ChartSeries& series : chart.series) {
    EXPECT_EQ(series.variant, series.label.ends_with("multiply") ? 1 : 0) << series.label;
  }
}

TEST(Amdahl, RecoversTheParallelShare) {
  const std::vector<ThreadTiming> timings{{1, 10}, {2, 5.5}, {4, 3.25}, {9, 2}};
  EXPECT_THAT(fit_amdahl(timings).value().parallel_share(), DoubleNear(0.9, 1e-9));
  EXPECT_THAT(fit_amdahl(timings).value().time_on(3), DoubleNear(4, 1e-9));
  EXPECT_EQ(fit_amdahl(std::vector<ThreadTiming>{{1, 10}, {2, 4}}).value().parallel_share(), 1);
  EXPECT_EQ(fit_amdahl(std::vector<ThreadTiming>{{1, 10}, {2, 12}}).value().parallel_share(), 0);
  EXPECT_FALSE(fit_amdahl(std::vector<ThreadTiming>{{2, 10}, {2, 12}}));
  EXPECT_FALSE(fit_amdahl({}));
}

TEST(Amdahl, IsDrawnForMeasuredThreadSweepsOnly) {
  const auto chart_of = [](Origin origin, const Point& baseline = {}) {
    StudyDescription study = toy_study();
    study.axes[3] = {.name = "threads", .range = IntegerRange{1, 9}, .defaults = {1, 2, 4}};
    mulbench::Run run = plan_run(study, {"toy", {{"strategy", {"fast"}}}});
    for (PointResult& result : run.points) {
      result.status = Status::Ok;
      result.measurements = {{"time", 1 + 3.0 / std::get<int64_t>(result.point.at("threads")), origin}};
    }
    return build_chart(
        run, {.metric = "time", .x_axis = "threads", .series_axis = "strategy", .baseline = baseline});
  };
  const ChartData measured = chart_of(Origin::Measured);
  EXPECT_THAT(measured.notes, Contains(HasSubstr("fast 75%")));
  EXPECT_THAT(measured.series.at(0).fit.back().second, DoubleNear(1.75, 1e-9));
  EXPECT_THAT(chart_of(Origin::Measured, {{"threads", 2}}).notes, Contains(HasSubstr("fast 75%")));
  EXPECT_THAT(chart_of(Origin::Measured, {{"strategy", "fast"}}).series.at(0).fit, testing::IsEmpty());
  EXPECT_THAT(chart_of(Origin::Emulated).series.at(0).fit, testing::IsEmpty());
}

}  // namespace
}  // namespace mulbench::test
