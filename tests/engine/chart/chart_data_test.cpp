// Overlays, baselines, the kinds of chart, and charts as arguments.
#include <random>

#include "engine/chart/chart_arguments.h"
#include "engine/chart/pareto.h"
#include "engine/errors.h"
#include "engine/suggest.h"
#include "tests/engine/toy_study.h"
#include "tests/support/expect_error.h"

namespace mulbench::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using Runs = std::vector<const Run*>;

const ChartSpec kCycles{"cycles", "bits", "strategy"};

Run numbered(int64_t id, const std::vector<std::string>& arguments = {}, double factor = 1) {
  Run run = finished_run(arguments);
  run.header.id = id;
  for (PointResult& result : run.points) {
    result.measurements.front().value *= factor;
  }
  return run;
}

Run imported(const std::vector<std::pair<Point, double>>& rows) {
  Run run{{.id = 9}, toy_study(), {"toy"}, {}};
  for (const auto& [point, cycles] : rows) {
    run.points.push_back(
        {point, Status::Ok, "", {{"cycles", cycles, Origin::Imported}}, {}, {{"source", "My board"}}});
  }
  return run;
}

std::vector<std::string> labels_of(const ChartData& chart) {
  return names_of(chart.series, &ChartSeries::label);
}

std::vector<double> values_of(const ChartSeries& series) {
  std::vector<double> values;
  std::ranges::transform(series.points, std::back_inserter(values), &ChartPoint::y);
  return values;
}

ChartSpec relative_to(const Point& baseline) {
  ChartSpec spec = kCycles;
  spec.baseline = baseline;
  return spec;
}

TEST(Overlays, NameTheRunOnlyWhereTwoSeriesWouldShareALabel) {
  const auto first = numbered(1);
  auto second = numbered(2, {"strategy=fast"}, 0.5);
  const ChartData chart = build_chart(Runs{&first, &second}, kCycles);
  ASSERT_THAT(labels_of(chart), ElementsAre("plain", "fast, run 1", "fast, run 2"));
  EXPECT_EQ(chart.series[1].colour, chart.series[2].colour);
  EXPECT_NE(chart.series[1].variant, chart.series[2].variant);
  EXPECT_EQ(chart.series[2].points.at(1).run, 1U);
  EXPECT_EQ(chart.series[2].points.at(1).position, 1U);
  EXPECT_THAT(build_chart(Runs{&first, &second}, {.metric = "cycles",
                                                  .x_axis = "bits",
                                                  .series_axis = "strategy",
                                                  .only = {{"strategy", {"plain"}}}})
                  .notes,
              Contains(HasSubstr("2 (strategy=fast) with nothing for this chart")));
  second.header.title = "unrolled";
  EXPECT_THAT(labels_of(build_chart(Runs{&first, &second}, kCycles)), Contains("fast, unrolled"));
}

TEST(Overlays, CanBeDividedByARunOrByAStrategyOfAnother) {
  const auto first = numbered(1);
  const auto second = numbered(2, {"strategy=fast"}, 0.5);
  const ChartData by_run = build_chart(Runs{&first, &second}, relative_to({{"run", 1}}));
  EXPECT_EQ(by_run.y_label, "Body cycles, relative to run 1");
  EXPECT_THAT(values_of(by_run.series.at(2)), ElementsAre(0.5, 0.5));
  EXPECT_THAT(
      values_of(build_chart(Runs{&first, &second}, relative_to({{"strategy", "plain"}})).series.at(2)),
      ElementsAre(0.4, 0.4));
  EXPECT_THAT(values_of(build_chart(Runs{&first, &second}, relative_to({{"strategy", "fast"}})).series.at(2)),
              ElementsAre(1, 1));
}

TEST(Overlays, TakeImportedPointsWithEmptyAxesAndUnlistedStrategies) {
  const auto ours = numbered(1);
  const auto theirs = imported(
      {{{{"strategy", "mine"}, {"bits", 64}}, 320}, {{{"bits", 128}}, 640}, {{{"strategy", "mine"}}, 1}});
  const ChartData chart = build_chart(Runs{&ours, &theirs}, kCycles);
  ASSERT_THAT(labels_of(chart), ElementsAre("plain", "fast", "My board (imported)", "mine (imported)"));
  EXPECT_EQ(chart.series[3].kind, SeriesKind::Imported);
  EXPECT_EQ((std::set{chart.series[0].colour, chart.series[1].colour, chart.series[2].colour,
                      chart.series[3].colour})
                .size(),
            4U);
  EXPECT_THAT(chart.notes, testing::IsSupersetOf(std::vector<std::string>{
                               "Imported: My board (which gives no target or operation).",
                               "Points not shown: 1 with no bits."}));
  EXPECT_THAT(build_chart(theirs, kCycles).subtitle, testing::Not(HasSubstr("ours")));
  EXPECT_THAT(values_of(build_chart(Runs{&ours, &theirs}, relative_to({{"strategy", "plain"}})).series.at(3)),
              ElementsAre(0.5));
  EXPECT_THAT(values_of(build_chart(Runs{&ours, &theirs}, relative_to({{"strategy", "mine"}})).series.at(0)),
              ElementsAre(2));
}

TEST(Overlays, AnImportedRunGetsThePapersFiguresForTheDefaultsThatItLeftOut) {
  auto run = imported({{{{"strategy", "mine"}, {"bits", 64}}, 320}});
  run.study.literature.figures = {toy_figure(toy_point("fast", 64), 500),
                                  toy_figure(overridden(toy_point("plain", 64), {{"target", "large"}}), 1)};
  EXPECT_THAT(labels_of(build_chart(run, kCycles)), ElementsAre("mine (imported)", "fast (Toy 2001)"));
}

TEST(Baselines, OursServesAPeerOnlyOnTheSamePlatform) {
  auto run = numbered(1);
  run.study.literature.figures = {
      {.peer = "near", .point = {{"bits", 64}}, .metric = "cycles", .value = 160, .origin = Origin::Imported},
      {.peer = "far", .point = {{"bits", 64}}, .metric = "cycles", .value = 5, .same_platform = false}};
  ChartSpec spec = relative_to({{"strategy", "plain"}});
  spec.show_peers = true;
  const ChartData chart = build_chart(run, spec);
  ASSERT_THAT(labels_of(chart), ElementsAre("plain", "fast", "near (imported)"));
  EXPECT_THAT(values_of(chart.series[2]), ElementsAre(0.25));
}

TEST(Baselines, WidenTheIntervalAndPassOnThatTheyAreEmulated) {
  auto run = numbered(1, {"bits=64"});
  run.points[0].measurements = {{"cycles", 10, Origin::Emulated, {}, {}, Interval{8, 20}}};
  run.points[1].measurements = {{"cycles", 5, Origin::Measured, {}, {}, Interval{4, 6}}};
  const ChartData chart = build_chart(run, relative_to({{"strategy", "plain"}}));
  EXPECT_THAT(labels_of(chart), ElementsAre("plain (emulated)", "fast (emulated)"));
  EXPECT_EQ(chart.series.at(1).points.at(0).confidence, (Interval{0.2, 0.75}));
  EXPECT_THAT(chart.notes, Contains(HasSubstr("say nothing about a GPU")));
}

TEST(AcrossStudies, EachBarNamesItsOriginAndAnotherUnitIsLeftOut) {
  const auto avr = numbered(1, {"bits=64"});
  auto gpu = numbered(2, {"bits=64", "strategy=fast", "target=large"});
  gpu.study.id = "other";
  gpu.points[0].measurements[0].origin = Origin::Emulated;
  const Runs runs{&avr, &gpu};
  const ChartData chart = build_chart(runs, default_chart(runs));
  EXPECT_TRUE(chart.across_studies);
  EXPECT_THAT(labels_of(chart), ElementsAre("Toy (simulated)", "Toy (emulated)"));
  EXPECT_EQ(chart.x_values, (std::vector<Value>{"small, plain (simulated)", "small, fast (simulated)",
                                                "large, fast (emulated)"}));
  EXPECT_THAT(values_of(build_chart(runs, relative_to({{"run", 2}})).series.at(0)), ElementsAre(1.25, 1));

  gpu.study.metrics[0].unit = "kilocycles";
  EXPECT_THAT(labels_of(build_chart(runs, kCycles)), ElementsAre("Toy (simulated)"));
  EXPECT_THAT(build_chart(runs, kCycles).notes, Contains(HasSubstr("in kilocycles")));
}

// Time and rate for plain, blocked and fast at 64 bits.
Run with_trade_off() {
  Run run = numbered(1, {"strategy=plain,blocked,fast", "bits=64"});
  for (const auto& [position, time, rate] : {std::tuple{0, 1.0, 10.0}, {1, 2.0, 5.0}, {2, 3.0, 30.0}}) {
    run.points[position].measurements.push_back({"time", time, Origin::Simulated});
    run.points[position].measurements.push_back({"rate", rate, Origin::Simulated});
  }
  return run;
}

const ChartSpec kTradeOff{.metric = "rate",
                          .x_axis = "bits",
                          .series_axis = "strategy",
                          .kind = ChartKind::Scatter,
                          .x_metric = "time"};

TEST(TradeOffs, TheFrontFollowsEachMetricsDirectionAndSkipsWhatIsHidden) {
  const ChartData chart = build_chart(with_trade_off(), kTradeOff);
  EXPECT_EQ(chart.fronts.at(0), (Curve{{1, 5}, {1, 10}, {3, 10}, {3, 30}}));
  EXPECT_THAT(chart.subtitle, HasSubstr("upper left is better"));
  ChartSpec spec = kTradeOff;
  spec.hidden = {"plain"};
  EXPECT_THAT(build_chart(with_trade_off(), spec).notes,
              Contains("On the Pareto front: blocked, width 4; fast."));
}

TEST(TradeOffs, ShowAnotherPlatformsFigureWithANoteAndOffTheFront) {
  auto run = with_trade_off();
  for (const auto& [metric, value] : {std::pair{"time", 0.1}, {"rate", 99.0}}) {
    run.study.literature.figures.push_back({.paper = "toy2001",
                                            .platform = "an ASIC",
                                            .point = toy_point("fast", 64),
                                            .metric = metric,
                                            .value = value,
                                            .same_platform = false});
  }
  run.study.literature.figures.push_back(
      {.paper = "toy2001", .point = toy_point("plain", 64), .metric = "rate"});
  const ChartData chart = build_chart(run, kTradeOff);
  ASSERT_THAT(labels_of(chart), ElementsAre("plain", "blocked, width 4", "fast", "fast (Toy 2001)"));
  EXPECT_EQ(chart.series[3].points.at(0).x, 0.1);
  EXPECT_THAT(chart.notes, Contains(HasSubstr("Toy 2001 on an ASIC")));
  EXPECT_THAT(chart.papers, ElementsAre("toy2001"));
  EXPECT_THAT(chart.notes, Contains("On the Pareto front: plain; fast."));
  for (Figure& figure : run.study.literature.figures) {
    figure.same_platform = true;
  }
  run.study.literature.figures.front().note = "Other tools";
  EXPECT_THAT(build_chart(run, kTradeOff).notes, Contains("Toy 2001: an ASIC. Other tools."));
  EXPECT_THAT(build_chart(run, kTradeOff).notes, Contains("On the Pareto front: fast (Toy 2001)."));
}

TEST(TradeOffs, EachSizeHasItsOwnPanel) {
  ChartSpec spec = kTradeOff;
  spec.metric = spec.x_metric = "cycles";
  EXPECT_THAT(build_chart(numbered(1), spec).panels, ElementsAre("64 bits", "128 bits"));
  EXPECT_THAT(build_chart(numbered(1), spec).series.at(1).points,
              ElementsAre(testing::Field(&ChartPoint::panel, 0), testing::Field(&ChartPoint::panel, 1)));
}

TEST(TradeOffs, TheFrontIsExactlyThePointsThatNoneBeats) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    Curve points(12);
    std::ranges::generate(points, [&] { return std::pair<double, double>(random() % 6, random() % 6); });
    std::vector<size_t> unbeaten;
    for (size_t i = 0; i < points.size(); ++i) {
      if (std::ranges::none_of(points, [&](const auto& other) {
            return other != points[i] && other.first >= points[i].first && other.second <= points[i].second;
          })) {
        unbeaten.push_back(i);
      }
    }
    ASSERT_THAT(pareto_front(points, Better::Higher, Better::Lower),
                testing::UnorderedElementsAreArray(unbeaten));
  }
}

TEST(StackedBars, HaveASeriesForEachPartAndDivideByTheBaselinesSum) {
  ChartSpec spec{.metric = "cycles",
                 .x_axis = "bits",
                 .series_axis = "strategy",
                 .kind = ChartKind::Stacked,
                 .parts = {"time", "rate"}};
  spec.only = {{"strategy", {"plain", "fast"}}};
  const ChartData chart = build_chart(with_trade_off(), spec);
  EXPECT_THAT(labels_of(chart), ElementsAre("Time", "Rate"));
  EXPECT_EQ(chart.x_values, (std::vector<Value>{"plain", "fast"}));
  EXPECT_THAT(values_of(chart.series.at(1)), ElementsAre(10, 30));
  spec.baseline = {{"strategy", "fast"}};
  EXPECT_THAT(values_of(build_chart(with_trade_off(), spec).series.at(1)), ElementsAre(10.0 / 33, 30.0 / 33));
}

TEST(Crowds, FoldIntoOneSeriesForEachColourAndLoseNoPoint) {
  const ChartData chart = build_chart(numbered(1, {"strategy=blocked,fast", "width=1..500"}), kCycles);
  ASSERT_THAT(labels_of(chart), ElementsAre("blocked", "fast"));
  EXPECT_TRUE(chart.folded);
  EXPECT_EQ(chart.series[0].points.size(), 1000U);
  EXPECT_THAT(chart.notes, Contains(HasSubstr("all values of width")));
}

TEST(Presets, KeepToTheirSweepExceptAlongX) {
  const auto run = numbered(1, {"operation=square,multiply"});
  ChartPreset preset{.sweep = {{"bits", {64}}, {"operation", {"square"}}, {"target", {"large"}}}};
  EXPECT_EQ(chart_of(run, preset).only, (Condition{{"operation", {"square"}}}));
  preset.kind = ChartKind::Stacked;
  EXPECT_EQ(chart_of(run, preset).only, (Condition{{"bits", {64}}, {"operation", {"square"}}}));
}

TEST(Presets, KeepToTheirStrategiesAndTheUsersOwn) {
  const auto ours = numbered(1);
  const auto theirs = imported({{toy_point("mine", 64), 1}});
  const RunIndex index(Runs{&ours, &theirs});
  EXPECT_THAT(labels_of(build_chart(index, chart_of(index, {.sweep = {{"strategy", {"fast"}}}}))),
              ElementsAre("fast", "mine (imported)"));
}

TEST(DefaultChart, PicksAMetricThatAnImportedRunHas) {
  auto run = imported({{toy_point("mine", 64), 1}});
  run.points[0].measurements[0].metric = "time";
  EXPECT_EQ(default_chart(run).metric, "time");
}

TEST(ChartArguments, ReadImportedNamesRunsRangesAndSeries) {
  const auto ours = numbered(1, {"strategy=blocked", "width=1,2"});
  const auto theirs = imported({{toy_point("Lee, 2020", 64), 1}});
  const RunIndex index(Runs{&ours, &theirs});
  using Words = std::vector<std::string>;
  EXPECT_EQ(parse_condition(index, Words{"strategy=Lee, 2020", "strategy=fast", "run=9", "bits=32..64,128"}),
            (Condition{{"strategy", {"Lee, 2020", "fast"}}, {"run", {9}}, {"bits", {32, 64, 128}}}));
  EXPECT_ERROR(UsageError, parse_condition(index, Words{"run=4"}), "unknown run '4'");
  EXPECT_ERROR(UsageError, parse_condition(index, Words{"bits"}), "AXIS=VALUE");
  EXPECT_EQ(parse_range("-1.5..2e3"), (Interval{-1.5, 2000}));
  EXPECT_ERROR(UsageError, parse_range("2..1"), "backwards");
  EXPECT_ERROR(UsageError, parse_range("1..inf"), "LOW..HIGH");
  const ChartData chart = build_chart(index, kCycles);
  EXPECT_THAT(series_named(chart, Words{"blocked"}), ElementsAre("blocked, width=1", "blocked, width=2"));
  EXPECT_ERROR(UsageError, series_named(chart, Words{"block"}), "unknown series 'block'");
}

}  // namespace
}  // namespace mulbench::test
