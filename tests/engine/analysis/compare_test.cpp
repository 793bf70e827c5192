#include "engine/analysis/compare.h"

#include "engine/analysis/repeat.h"
#include "engine/errors.h"
#include "tests/engine/toy_study.h"
#include "tests/support/expect_error.h"

namespace mulbench::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Measurement timing(const std::string& metric, double low, double high, Origin origin = Origin::Measured) {
  return {metric, (low + high) / 2, origin, {low, high}, {}, Interval{low, high}};
}

Change change_between(const Measurement& before, const Measurement& after,
                      int64_t second_seed = kDefaultSeed) {
  mulbench::Run first = finished_run({"strategy=fast", "bits=64"});
  mulbench::Run second = first;
  first.points[0].measurements = {before};
  second.points[0].measurements = {after};
  second.sweep.seed = second_seed;
  return compare_runs(first, second).differences.at(0).change;
}

TEST(Compare, RespectsEachMetricsDirection) {
  EXPECT_EQ(change_between(timing("time", 10, 11), timing("time", 20, 22)), Change::Worse);
  EXPECT_EQ(change_between(timing("time", 20, 22), timing("time", 10, 11)), Change::Better);
  EXPECT_EQ(change_between(timing("rate", 10, 11), timing("rate", 20, 22)), Change::Better);
  EXPECT_EQ(change_between(timing("rate", 20, 22), timing("rate", 10, 11)), Change::Worse);
}

TEST(Compare, AnAxisFromALaterReleaseMatchesAtItsDefault) {
  const mulbench::Run earlier = finished_run({"strategy=fast", "bits=64"});
  mulbench::Run later = earlier;
  later.study.axes.push_back({.name = "form", .choices = {{"usual"}, {"other"}}, .defaults = {"usual"}});
  later.points[0].point["form"] = "usual";
  EXPECT_FALSE(compare_runs(earlier, later).differences.empty());
  EXPECT_FALSE(compare_runs(later, earlier).differences.empty());
  later.points[0].point["form"] = "other";
  EXPECT_ERROR(std::runtime_error, compare_runs(earlier, later), "no ok point in common");
}

TEST(Compare, ATimingDiffersOnlyBeyondItsIntervalAndTheDrift) {
  EXPECT_EQ(change_between(timing("time", 100, 120), timing("time", 115, 140)), Change::WithinNoise);
  EXPECT_EQ(change_between(timing("time", 99, 100), timing("time", 104.9, 106)), Change::WithinNoise);
  EXPECT_EQ(change_between(timing("time", 99, 100), timing("time", 105.1, 106)), Change::Worse);
  EXPECT_EQ(change_between(timing("time", 99, 100), {"time", 500, Origin::Measured, {500}}),
            Change::NoiseUnknown);
  EXPECT_EQ(change_between(timing("time", 99, 100), {"time", 500, Origin::Imported}), Change::NoiseUnknown);
  EXPECT_EQ(change_between(timing("time", 1, 2), timing("time", 8, 9, Origin::Emulated)),
            Change::NotComparable);
}

TEST(Compare, ACountIsExactAtATimedPointToo) {
  const Measurement count = timing("cycles", 100, 100, Origin::Simulated);
  EXPECT_EQ(change_between(count, count), Change::Same);
  EXPECT_EQ(change_between(count, timing("cycles", 101, 101, Origin::Simulated)), Change::Worse);
}

TEST(Compare, RoundingIsNoChange) {
  EXPECT_EQ(change_between({"rate", 1.3903945461773926, Origin::Modelled, {1.3903945461773926}},
                           {"rate", 1.3903945461773928, Origin::Modelled, {1.3903945461773928}}),
            Change::Same);
}

TEST(Compare, OneCycleIsRealUnlessTheInputsExplainIt) {
  const Measurement before{"cycles", 100, Origin::Simulated, {90, 100}};
  const Measurement after{"cycles", 101, Origin::Simulated, {95, 101}};
  EXPECT_EQ(change_between(before, before), Change::Same);
  EXPECT_EQ(change_between(before, after), Change::Worse);
  EXPECT_EQ(change_between(before, after, 2), Change::WithinNoise);
  EXPECT_EQ(change_between({"cycles", 0, Origin::Simulated}, after), Change::Worse);
}

TEST(Compare, GivesTheRatioWithItsIntervalAndWarnsOfTheEnvironment) {
  mulbench::Run first = finished_run({"strategy=fast", "bits=64,128"});
  mulbench::Run second = finished_run({"strategy=fast", "bits=64"});
  first.points[0].measurements = {timing("time", 8, 12)};
  second.points[0].measurements = {timing("time", 24, 36)};
  first.points[0].environment = {{"cpu", "one"}, {"os", "same"}};
  second.points[0].environment = {{"cpu", "other"}, {"os", "same"}};
  const RunComparison comparison = compare_runs(first, second);
  ASSERT_EQ(comparison.differences.size(), 1U);
  EXPECT_EQ(comparison.differences[0].ratio, 3);
  EXPECT_EQ(comparison.differences[0].interval, (Interval{2, 4.5}));
  EXPECT_THAT(comparison.warnings,
              ElementsAre(HasSubstr("cpu: one, then other"), HasSubstr("1 more point,")));
}

TEST(Compare, TwoRunsOfOneStrategyEachAreSetAgainstEachOther) {
  const mulbench::Run first = finished_run({"strategy=blocked"});
  const mulbench::Run second = finished_run({"strategy=fast"});
  const RunComparison comparison = compare_runs(first, second);
  EXPECT_THAT(comparison.across, ElementsAre("strategy: fast against blocked"));
  EXPECT_EQ(to_csv(comparison_table(comparison, true)),
            "bits,metric,first,second,unit,origin,ratio,ratio_low,ratio_high,verdict\n"
            "64,cycles,640,512,cycles,simulated,0.8,,,better\n"
            "128,cycles,1280,1024,cycles,simulated,0.8,,,better\n");
}

TEST(Compare, ANewStrategyIsSetAgainstEachOfTheOtherRuns) {
  const mulbench::Run several = finished_run({"strategy=plain,blocked"});
  const mulbench::Run lone = finished_run({"strategy=fast"});
  EXPECT_EQ(compare_runs(several, lone).summary(), "4 better");
  EXPECT_EQ(compare_runs(lone, several).summary(), "4 worse");
  EXPECT_THAT(compare_runs(several, lone).warnings, ElementsAre());
}

TEST(Compare, APointThatHasBecomeWrongLeadsTheSummary) {
  mulbench::Run second = finished_run();
  second.points[0] = {second.points[0].point, Status::Wrong};
  const mulbench::Run first = finished_run();
  EXPECT_EQ(compare_runs(first, second).summary(), "1 now wrong or failed, 3 same");
}

TEST(Compare, SaysWhyRunsCannotBeCompared) {
  mulbench::Run other = finished_run({"bits=256,512"});
  EXPECT_ERROR(UsageError, compare_runs(finished_run(), other), "no ok point in common");
  other.study.id = "other";
  EXPECT_ERROR(UsageError, compare_runs(finished_run(), other), "only runs of one study");
}

TEST(Repeat, TheCommandKeepsAUsersWordsAsText) {
  mulbench::Run run = finished_run({"strategy=fast", "bits=64"});
  run.sweep.code = {{"fast", "it's $(x).S", "f"}, {"plain", "other.S"}};
  EXPECT_EQ(command_to_repeat(run, run.points[0]),
            "mulbench run toy target=small operation=square strategy=fast bits=64 "
            "--kernel 'it'\\''s $(x).S' --symbol f --seed 1");
  run.points[0].measurements[0].origin = Origin::Imported;
  EXPECT_EQ(command_to_repeat(run, run.points[0]), "");
}

}  // namespace
}  // namespace mulbench::test
