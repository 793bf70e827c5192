// Display names, the user's edits, the legend's keys and a second panel.
#include <gmock/gmock.h>

#include "engine/chart/chart_arguments.h"
#include "engine/chart/legend.h"
#include "engine/chart/value_labels.h"
#include "engine/errors.h"
#include "engine/suggest.h"
#include "tests/engine/toy_study.h"

namespace mulbench::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

Run with_paper(const std::vector<std::string>& arguments) {
  Run run = finished_run(arguments);
  run.study.literature.figures = {toy_figure(toy_point("plain", 64), 650)};
  return run;
}

ChartData edited(const SeriesArguments& arguments, ChartSpec spec = {"cycles", "bits", "strategy"},
                 const Run& run = with_paper({"strategy=plain,blocked", "width=1,2"})) {
  parse_series_edits(build_chart(run, spec), arguments, spec.edits);
  EXPECT_EQ(edits_from_text(to_text(spec.edits)), spec.edits);
  return build_chart(run, spec);
}

std::vector<std::string> shown_labels(const ChartData& chart) {
  return names_of(chart.series, &ChartSeries::label);
}

TEST(ValueLabels, ReadAsWords) {
  StudyDescription study = toy_study();
  study.axes.push_back({"word_bits", "Word width (bits)", "", {}, IntegerRange{1, 64}});
  study.axes.push_back({"threads", "Threads", "", {}, IntegerRange{1, 64}});
  study.axes.push_back({"code_path", "Code path", "", {{"ifma", "", "IFMA"}}});
  const auto label = [&](const char* axis, const Value& value) {
    return value_label(study, study.axis(axis), value);
  };
  EXPECT_EQ(label("bits", 64), "64 bits");
  EXPECT_EQ(label("word_bits", 8), "word width 8 bits");
  EXPECT_EQ(label("threads", 1), "1 thread");
  EXPECT_EQ(label("code_path", "ifma"), "code path IFMA");
}

TEST(Edits, RenameAWholeSeriesOrItsFirstPartAndKeepTheCredit) {
  EXPECT_THAT(shown_labels(edited({.renames = {"plain=A=B", "blocked=C", "blocked, width=2=D"}})),
              testing::IsSupersetOf({"A=B", "C, width 1", "D", "A=B (Toy 2001)"}));
  EXPECT_THAT(shown_labels(edited({.renames = {"plain (Toy 2001)=ours"}})), Contains("ours (Toy 2001)"));
}

TEST(Edits, ASeriesAnswersToItsTypedNameAndToItsLabel) {
  for (const std::string name : {"blocked, width=2", "blocked, width 2"}) {
    EXPECT_THAT(series_named(edited({}), std::vector{name}), ElementsAre("blocked, width=2"));
    EXPECT_EQ(edited({.order = {name}}).series.at(0).name, "blocked, width=2");
  }
}

TEST(Edits, TicksThatNameTheSeriesFollowThem) {
  const ChartData chart = edited({.renames = {"fast=Mine"}, .order = {"fast,plain"}},
                                 {"cycles", "strategy", "strategy", ChartKind::Bars},
                                 with_paper({"bits=64", "strategy=plain,blocked,fast"}));
  EXPECT_THAT(chart.x_values, ElementsAre(Value("Mine"), Value("plain"), Value("blocked")));
  EXPECT_EQ(chart.series.at(0).points.at(0).x_index, 0U);
  EXPECT_THAT(names_of(legend_of(chart, false), &LegendKey::label),
              ElementsAre("ours", "width 4", "Toy 2001, published"));
}

TEST(Edits, WhatCannotBeReadIsRefused) {
  for (const SeriesArguments& wrong : std::vector<SeriesArguments>{{.renames = {"plain"}},
                                                                   {.renames = {"plain="}},
                                                                   {.renames = {"nobody=x"}},
                                                                   {.styles = {"plain=#12"}},
                                                                   {.styles = {"plain=wavy"}},
                                                                   {.order = {"plain,nobody"}}}) {
    EXPECT_THROW(edited(wrong), UsageError);
  }
  EXPECT_EQ(edited({.styles = {"plain=#aabbcc, star,dotted"}}).series.at(0).style,
            (SeriesEdit{"", "#aabbcc", "star", "dotted"}));
  EXPECT_EQ(edits_from_text("{\"order\": 3}"), ChartEdits{});
}

TEST(SecondPanel, HoldsTheOtherMetricOfTheSameSeries) {
  auto run = finished_run({"strategy=fast"});
  run.study.metrics.push_back(
      {"calls", "With the call", run.study.metric("cycles").unit, "From entry to return"});
  for (PointResult& result : run.points) {
    result.measurements.push_back({"calls", result.measurements[0].value + 7, Origin::Simulated});
  }
  const ChartData chart =
      build_chart(run, {.metric = "cycles", .x_axis = "bits", .series_axis = "strategy", .beside = "calls"});
  EXPECT_THAT(chart.panels, ElementsAre("Body cycles", "With the call"));
  const std::vector<ChartPoint>& points = chart.series.at(0).points;
  ASSERT_EQ(points.size(), 4U);
  EXPECT_EQ(points[2].panel, 1U);
  EXPECT_EQ(points[2].y, points[0].y + 7);
  EXPECT_THAT(chart.notes, Contains("With the call: From entry to return."));
}

TEST(Axes, SkippedPointsAddNoValueAndAHeatMapHasTwoAxes) {
  auto run = finished_run({"bits=64,128,1024", "strategy=fast"});
  run.points.back() = {run.points.back().point, Status::Skipped};
  EXPECT_THAT(build_chart(run, {"cycles", "bits", "strategy"}).x_values, ElementsAre(Value(64), Value(128)));
  ChartSpec spec{"cycles", "strategy", "strategy", ChartKind::HeatMap};
  complete_chart(RunIndex(std::vector<const mulbench::Run*>{&run}), spec);
  EXPECT_EQ(spec.x_axis, "bits");
}

}  // namespace
}  // namespace mulbench::test
