// A run as rows, as chart data and as a file.
#include "engine/chart/chart_data.h"
#include "engine/errors.h"
#include "engine/files.h"
#include "engine/json.h"
#include "engine/run/run_export.h"
#include "tests/engine/toy_study.h"
#include "tests/support/expect_error.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Tables, CsvQuotesTextAndDefusesFormulas) {
  const Table table{{"a", "b"},
                    {{"x,y", "say \"no\""}, {"two\nlines", {}}, {"=1+1", "@x"}, {-0.1 - 0.2, INT64_MAX}}};
  EXPECT_EQ(to_csv(table),
            "a,b\n\"x,y\",\"say \"\"no\"\"\"\n\"two\nlines\",\n'=1+1,'@x\n"
            "-0.30000000000000004,9223372036854775807\n");
}

TEST(Tables, TextAlignsLettersAndDropsControlCharacters) {
  EXPECT_EQ(to_text({{"name", "value"}, {{"é€", 1234567.0}, {"a\033\nb", 0.123456}}}),
            "name    value\n"
            "é€    1234567\n"
            "a  b   0.1235\n");
}

TEST(Tables, JsonKeepsTypesAndSurvivesBrokenText) {
  EXPECT_EQ(to_line(Json::parse(to_json_rows({{"a", "b", "c"}, {{INT64_MAX, {}, "=\xff"}}}))),
            "[{\"a\":9223372036854775807,\"b\":null,\"c\":\"=\uFFFD\"}]");
  EXPECT_EQ(to_json_rows({{"a"}}), "[]\n");
}

TEST(RunRows, CsvHasARowForEachMetricAndOneForAPointThatIsNotOk) {
  auto run = finished_run({"strategy=blocked,plain,fast", "bits=64"});
  run.header.id = 7;
  run.points[0].measurements.push_back({"time", 0.5, Origin::Measured, {0.25, 1}, {}, Interval{0.4, 0.6}});
  run.points[1] = {run.points[1].point, Status::Skipped, "too large, sorry"};
  run.points[2] = {run.points[2].point};
  EXPECT_EQ(to_csv(long_table(run)),
            "run,study,target,operation,strategy,bits,width,metric,value,unit,origin,status,detail,"
            "samples,min,max,ci_low,ci_high\n"
            "7,toy,small,square,blocked,64,4,cycles,640,cycles,simulated,ok,,2,639,640,,\n"
            "7,toy,small,square,blocked,64,4,time,0.5,s,measured,ok,,2,0.25,1,0.4,0.6\n"
            "7,toy,small,square,plain,64,,,,,,skipped,\"too large, sorry\",,,,,\n");
}

TEST(RunRows, TheTerminalTableAlwaysShowsTheOrigin) {
  auto run = finished_run({"bits=64"});
  EXPECT_THAT(wide_table(run, false).subheadings, testing::Contains("simulated"));
  run.points[1].measurements[0].origin = Origin::Modelled;
  EXPECT_THAT(to_text(wide_table(run, false)),
              testing::AllOf(HasSubstr("640 (simulated)"), HasSubstr("512 (modelled)")));
}

TEST(RunRows, JsonLosesNothing) {
  auto run = finished_run();
  run.points[0].measurements[0].samples = {0.1 + 0.2, 1e-300};
  run.points[1] = {run.points[1].point, Status::Wrong, "no", {}, {{"a", "ff"}}, {{"host", "here"}}};
  const Json document = Json::parse(to_json_document(run));
  ASSERT_EQ(document.at("points").size(), run.points.size());
  for (size_t position = 0; position < run.points.size(); ++position) {
    EXPECT_EQ(decode<PointResult>(document.at("points").at(position)), run.points[position]);
  }
  EXPECT_EQ(decode<Sweep>(document.at("sweep")).axes, run.sweep.axes);
}

std::vector<std::string> labels_of(const ChartData& chart) {
  std::vector<std::string> labels;
  labels.reserve(chart.series.size());
  for (const ChartSeries& series : chart.series) {
    labels.push_back(series.label);
  }
  return labels;
}

ChartData usual_chart(const Run& run) {
  return build_chart(run, default_chart(run));
}

TEST(Charts, APublishedSeriesHasTheColourOfOursAndItsCitation) {
  auto run = finished_run();
  run.study.literature.figures = {toy_figure(toy_point("fast", 96), 700)};
  const ChartData chart = usual_chart(run);
  ASSERT_THAT(labels_of(chart), ElementsAre("plain", "fast", "fast (Toy 2001)"));
  EXPECT_EQ(chart.series[2].colour, chart.series[1].colour);
  EXPECT_NE(chart.series[2].colour, chart.series[0].colour);
  EXPECT_EQ(chart.series[2].points.at(0).origin, Origin::Published);
  EXPECT_EQ(chart.series[2].points.at(0).source, "A toy paper, 2001, Table 2");
  EXPECT_EQ(chart.x_values, (std::vector<Value>{64, 96, 128}));
  EXPECT_EQ(usual_chart(finished_run({"strategy=fast"})).series.at(0).colour, chart.series[1].colour);
}

TEST(Charts, FiguresForOtherTargetsOperationsAndSizesAreLeftOut) {
  auto run = finished_run();
  for (const Point& change :
       {Point{{"target", "large"}}, Point{{"operation", "multiply"}}, Point{{"bits", 160}}}) {
    run.study.literature.figures.push_back(toy_figure(overridden(toy_point("fast", 64), change), 1));
  }
  EXPECT_THAT(labels_of(usual_chart(run)), ElementsAre("plain", "fast"));
}

TEST(Charts, PeersAndPapersAreSwitchedSeparately) {
  auto run = finished_run({"strategy=fast"});
  run.study.literature.figures = {
      toy_figure(toy_point("fast", 64), 500),
      {.peer = "libtoy", .point = {{"bits", 64}}, .metric = "cycles", .origin = Origin::Imported}};
  ChartSpec spec = default_chart(run);
  EXPECT_THAT(labels_of(build_chart(run, spec)), ElementsAre("fast", "fast (Toy 2001)"));
  spec.show_published = false;
  spec.show_peers = true;
  EXPECT_THAT(labels_of(build_chart(run, spec)), ElementsAre("fast", "libtoy (imported)"));
  EXPECT_THAT(metrics_with_peers(run.study), ElementsAre("cycles"));
}

TEST(Charts, OriginsNeverShareASeries) {
  auto run = finished_run({"strategy=fast"});
  EXPECT_THAT(usual_chart(run).subtitle, HasSubstr("simulated"));
  run.points[1].measurements[0].origin = Origin::Emulated;
  EXPECT_THAT(labels_of(usual_chart(run)), ElementsAre("fast (simulated)", "fast (emulated)"));
}

TEST(Charts, AnotherVaryingAxisSplitsAColourIntoVariants) {
  const ChartData chart = usual_chart(finished_run({"strategy=blocked", "width=1,2"}));
  ASSERT_THAT(labels_of(chart), ElementsAre("blocked, width 1", "blocked, width 2"));
  EXPECT_EQ(chart.series[0].colour, chart.series[1].colour);
  EXPECT_NE(chart.series[0].variant, chart.series[1].variant);
}

TEST(Charts, OneSizeGivesBarsWithNamesInTheStudysOrder) {
  const auto run = finished_run({"strategy=fast,plain", "bits=64"});
  EXPECT_EQ(default_chart(run).kind, ChartKind::Bars);
  const ChartData chart = usual_chart(run);
  EXPECT_FALSE(chart.x_is_numeric);
  EXPECT_EQ(chart.x_values, (std::vector<Value>{"plain", "fast"}));
  EXPECT_EQ(chart.series.at(1).points.at(0).x, 1);
  EXPECT_EQ(chart.series.at(1).points.at(0).y, 512);
}

TEST(Charts, SaysWhatIsNotShown) {
  auto run = finished_run();
  run.points[0] = {run.points[0].point, Status::Wrong};
  run.study.literature.figures = {toy_figure(toy_point("fast", 64), 500)};
  EXPECT_THAT(build_chart(run, {"time", "bits", "strategy"}).notes,
              ElementsAre("Points not shown: 1 wrong."));
  EXPECT_THAT(build_chart(run, {"time", "bits", "strategy"}).hints,
              ElementsAre(HasSubstr("there are figures in cycles")));
  EXPECT_ERROR(UsageError, build_chart(run, {"tim", "bits", "strategy"}), "Did you mean 'time'?");
}

TEST(Charts, AFigureFromOurPlatformIsDividedByOurBaseline) {
  auto run = finished_run({"bits=64"});
  run.study.literature.figures = {toy_figure(toy_point("fast", 64), 500),
                                  toy_figure(toy_point("plain", 64), 320)};
  ChartSpec spec{"cycles", "bits", "strategy"};
  spec.baseline = {{"strategy", "plain"}};
  const ChartData chart = build_chart(run, spec);
  std::vector<double> published;
  for (const ChartSeries& series : chart.series) {
    if (series.kind == SeriesKind::Published) {
      published.push_back(series.points.at(0).y);
    }
  }
  EXPECT_THAT(published, testing::UnorderedElementsAre(320.0 / 640, 500.0 / 640));
  EXPECT_THAT(chart.notes, testing::Contains(HasSubstr("Divided by our baseline")));
}

TEST(Charts, SkippedPointsDoNotChooseTheXAxis) {
  auto run = finished_run({"bits=64,128"});
  EXPECT_EQ(default_chart(run).x_axis, "bits");
  for (PointResult& result : run.points) {
    result.status = includes(result.point, {{"bits", 128}}) ? Status::Skipped : result.status;
  }
  EXPECT_EQ(default_chart(run).x_axis, "strategy");
}

TEST(Charts, TheYLabelHasTheUnitUnlessItSaysItAlready) {
  EXPECT_EQ(build_chart(finished_run(), {"cycles", "bits", "strategy"}).y_label, "Body cycles");
  EXPECT_EQ(build_chart(finished_run(), {"time", "bits", "strategy"}).y_label, "Time (s)");
}

TEST(WriteFile, ReplacesThroughALinkAndKeepsThePermissions) {
  TemporaryDirectory folder;
  const fs::path file = folder.write("file", "the old contents");
  const fs::perms secret = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(file, secret);
  fs::create_symlink(file, folder / "link");
  write_file(folder / "link", "new");
  EXPECT_EQ(read_file(file), "new");
  EXPECT_EQ(fs::status(file).permissions(), secret);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST(WriteFile, NamesTheCauseAndLeavesNoDraft) {
  const TemporaryDirectory folder;
  EXPECT_ERROR(InputError, write_file(folder / "missing/file", "text"), "No such file or directory");
  EXPECT_ERROR(InputError, write_file(folder.path(), "text"), "Is a directory");
  EXPECT_ERROR(InputError, write_file(folder / std::string(300, 'x'), "text"), "too long");
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

}  // namespace
}  // namespace mulbench::test
