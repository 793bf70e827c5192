// Statistics, stopping rules and interleaving, on made-up samples and a made-up clock.
#include "engine/worker/sampling.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <gtest/gtest.h>

#include "tests/engine/toy_study.h"

namespace mulbench::test {
namespace {

using Samples = std::vector<double>;

Samples one_to(size_t count) {
  Samples samples(count);
  std::iota(samples.rbegin(), samples.rend(), 1);
  return samples;
}

Sample timing(double seconds) {
  return {.readings = {{"time", seconds}}};
}

TEST(Statistics, MedianIgnoresOrderAndOutliers) {
  EXPECT_EQ(median(Samples{7}), 7);
  EXPECT_EQ(median(Samples{1e9, 1, 2}), 2);
  EXPECT_EQ(median(Samples{4, 1, 1e9, 2}), 3);
}

TEST(Statistics, IntervalHasTheRanksOfTheBinomialDistribution) {
  EXPECT_EQ(median_interval(one_to(0)), std::nullopt);
  EXPECT_EQ(median_interval(one_to(5)), std::nullopt);
  EXPECT_EQ(median_interval(one_to(6)), (Interval{1, 6}));
  EXPECT_EQ(median_interval(one_to(10)), (Interval{2, 9}));
  EXPECT_EQ(median_interval(one_to(100)), (Interval{40, 61}));
  EXPECT_EQ(median_interval(one_to(10'000)), (Interval{4902, 5099}));  // 2^-n underflows here
}

TEST(Statistics, TenSamplesWithLittleNoiseAreSteady) {
  const StoppingRule rule;
  EXPECT_FALSE(rule.is_steady(Samples(9, 1.0)));
  EXPECT_TRUE(rule.is_steady(Samples(10, 1.0)));
  EXPECT_FALSE(rule.is_steady(one_to(999)));
}

TEST(ExactSampling, KeepsEachCountAndReportsTheWorst) {
  Subject subject{{}, 3, [](int index) {
                    const double value = Samples{5, 9, 2}.at(index);
                    return Sample{.readings = {{"cycles", value, Origin::Simulated}, {"rate", value}}};
                  }};
  sample_exactly(toy_study(), subject);
  EXPECT_EQ(subject.result.status, Status::Ok);
  EXPECT_EQ(subject.result.measurements,
            (std::vector<Measurement>{{"cycles", 9, Origin::Simulated, {5, 9, 2}},
                                      {"rate", 2, Origin::Measured, {5, 9, 2}}}));
}

TEST(ExactSampling, AWrongAnswerWithdrawsEarlierFigures) {
  Subject subject{{}, 3, [](int index) {
                    return index == 1 ? Sample{Status::Wrong, "no", {}, {{"a", "ff"}}} : timing(1);
                  }};
  sample_exactly(toy_study(), subject);
  EXPECT_EQ(subject.result, (PointResult{{}, Status::Wrong, "no", {}, {{"a", "ff"}}}));
}

TEST(ExactSampling, AnUnusableSampleFailsThePoint) {
  for (const Sample& sample : {Sample{}, timing(NAN), timing(INFINITY), Sample{.readings = {{"joules", 1}}},
                               Sample{Status::Pending}}) {
    Subject subject{{}, 1, [&](int) { return sample; }};
    sample_exactly(toy_study(), subject);
    EXPECT_EQ(subject.result.status, Status::Failed);
    EXPECT_TRUE(subject.result.measurements.empty());
  }
}

TEST(Interleaving, TakesTurnsAndSetsTheWarmUpAside) {
  std::string order;
  std::vector<Subject> subjects;
  for (const char name : {'a', 'b'}) {
    subjects.push_back({{}, 1, [&order, name](int index) {
                          order += name;
                          return timing(index == 0 ? 50 : 1);
                        }});
  }
  sample_interleaved(toy_study(), subjects, {.warm_up = 1, .min_samples = 6}, [] { return 0.0; });
  EXPECT_EQ(order, "abbaabbaabbaab");
  for (const Subject& subject : subjects) {
    EXPECT_EQ(
        subject.result.measurements,
        (std::vector<Measurement>{{"time", 1, Origin::Measured, Samples(6, 1.0), {50}, Interval{1, 1}}}));
  }
}

TEST(Interleaving, ASteadySubjectGoesOnUntilTheOthersAreSteady) {
  std::vector<Subject> subjects{{{}, 1, [](int) { return timing(1); }},
                                {{}, 1, [](int index) { return timing(index < 9 ? 100 + index : 1); }}};
  sample_interleaved(toy_study(), subjects, {}, [] { return 0.0; });
  const Samples& steady = subjects[0].result.measurements.at(0).samples;
  EXPECT_GT(steady.size(), 20U);
  EXPECT_EQ(steady.size(), subjects[1].result.measurements.at(0).samples.size());
}

TEST(Interleaving, EachSubjectHasItsOwnBudgetAndItsOwnFate) {
  double now = 0;
  const auto noisy = [&now](double seconds) {
    return [&now, seconds](int index) {
      now += seconds;
      return timing(index);
    };
  };
  std::vector<Subject> subjects{
      {{}, 1, noisy(1)},
      {{}, 1, noisy(0.125)},
      {{}, 1, [](int index) { return index < 4 ? timing(1) : Sample{Status::Wrong}; }},
      {{.status = Status::Skipped}}};
  sample_interleaved(toy_study(), subjects, {}, [&now] { return now; });
  EXPECT_EQ(subjects[0].result.measurements.at(0).samples, (Samples{2, 3}));
  EXPECT_EQ(subjects[0].result.measurements.at(0).confidence, std::nullopt);
  EXPECT_EQ(subjects[0].result.detail, "2 samples, too few for an interval");
  EXPECT_EQ(subjects[1].result.measurements.at(0).samples.size(), 16U);
  EXPECT_EQ(subjects[2].result, PointResult{.status = Status::Wrong});
  EXPECT_EQ(subjects[3].result.status, Status::Skipped);
}

// Each sample takes the seconds that it reports.
PointResult timed(const std::function<Sample(int)>& sample) {
  double now = 0;
  std::vector<Subject> subjects{{{}, 1, [&](int index) {
                                   const Sample taken = sample(index);
                                   now += taken.readings.at(0).value;
                                   return taken;
                                 }}};
  sample_interleaved(toy_study(), subjects, {}, [&now] { return now; }, [] { return 2e-4; });
  return subjects[0].result;
}

Sample disturbed(double seconds) {
  return {.readings = {{"time", seconds}}, .disturbed = true};
}

TEST(Interleaving, NoisySamplingStopsAtTheCap) {
  EXPECT_EQ(timed([](int index) { return timing(1e-9 * index); }).measurements.at(0).samples.size(), 1000);
}

TEST(Disturbance, ASampleIsTakenAgainAndStaysVisible) {
  const PointResult result =
      timed([](int index) { return index % 3 == 0 ? timing(0.001) : disturbed(0.004); });
  EXPECT_EQ(result.measurements.at(0).samples, Samples(10, 0.001));
  EXPECT_EQ(std::ranges::count(result.measurements.at(0).discarded, 0.004), 20);
  EXPECT_EQ(result.detail, "");
  EXPECT_EQ(result.evidence.at(kYardstickFact), "200000 200000");
}

TEST(Disturbance, APointWithTooFewCleanSamplesSaysSo) {
  for (const int clean : {-1, 4}) {
    const PointResult result =
        timed([=](int index) { return index == clean ? timing(0.125) : disturbed(0.5); });
    EXPECT_EQ(result.status, Status::Ok);
    EXPECT_TRUE(result.is_disturbed(result.measurements.at(0))) << result.detail;
    EXPECT_EQ(result.measurements.at(0).value, clean < 0 ? 0.5 : 0.125);
  }
}

TEST(Disturbance, APauseEntersNeitherTheFigureNorTheBudget) {
  const PointResult result = timed([](int index) {
    return index == 3 ? Sample{.readings = {{"time", 16.6}}, .paused = true} : timing(1.6);
  });
  EXPECT_EQ(result.measurements.at(0).samples, (Samples{1.6, 1.6}));
  EXPECT_EQ(result.measurements.at(0).discarded.back(), 16.6);
}

}  // namespace
}  // namespace mulbench::test
