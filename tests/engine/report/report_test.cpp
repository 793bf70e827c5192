// A chart's figures as Markdown, LaTeX and HTML. scripts/check-exports gives these to the real programs.
#include "engine/report/report.h"

#include "engine/errors.h"
#include "engine/report/html.h"
#include "tests/engine/toy_study.h"
#include "tests/support/expect_error.h"

namespace mulbench::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kAwkward = "=a<b>&50%_|\\x{한";

Summary summary_of(const Run& run, const ChartSpec& spec) {
  return summarise_chart(std::array{&run}, build_chart(run, spec), spec);
}

Summary summary_of(const Run& run) {
  return summary_of(run, default_chart(run));
}

Run run_with_paper() {
  Run run = finished_run();
  run.study.literature.figures = {toy_figure(toy_point("fast", 64), 500)};
  run.study.literature.claims = {
      {.paper = "toy2001",
       .name = "Fast at 64",
       .point = toy_point("fast", 64),
       .metric = "cycles",
       .tolerance = 5},
      {.paper = "toy2001", .name = "Fast at 96", .point = toy_point("fast", 96), .metric = "cycles"}};
  return run;
}

Run run_with_awkward_text() {
  Run run = finished_run({"strategy=fast"});
  run.header.title = run.header.notes = kAwkward;
  run.study.axes[2].choices.push_back({kAwkward});
  for (PointResult& result : run.points) {
    result.point["strategy"] = result.environment["source"] = kAwkward;
  }
  return run;
}

std::string report_of(const Run& run) {
  return to_html_report(std::array{&run}, default_chart(run), [](const ChartData& chart, const ChartSpec&) {
    return R"(<?xml version="1.0"?><svg width="1mm" viewBox="0 0 90 60" xmlns="http://x"><g id="a" fill="url(#a))"
           "\">" +
           chart.unit + "</g></svg>";
  });
}

TEST(Summary, SetsOursBesideThePaperWithTheOriginOfEachRow) {
  EXPECT_THAT(to_markdown(summary_of(run_with_paper())),
              HasSubstr("| Origin    |  64 |  128 |\n"
                        "| --------------- | --------- | --: | ---: |\n"
                        "| plain           | simulated | 640 | 1280 |\n"
                        "| fast            | simulated | 512 | 1024 |\n"
                        "| fast (Toy 2001) | published | 500 |    – |\n"));
}

TEST(Summary, OriginsNeverShareARowAndHiddenSeriesAreLeftOut) {
  auto run = finished_run();
  run.points[3].measurements[0].origin = Origin::Emulated;
  const ChartSpec spec = default_chart(run);
  ChartData chart = build_chart(run, spec);
  chart.series[0].hidden = true;
  EXPECT_THAT(
      to_csv(to_table(summarise_chart(std::array<const mulbench::Run*, 1>{&run}, chart, spec))),
      testing::EndsWith(",Origin,64,128,Unit\nfast,simulated,512,,cycles\nfast,emulated,,1024,cycles\n"));
}

TEST(Summary, TimesGetAHandyUnitAndTheirInterval) {
  auto run = finished_run({"bits=64"});
  run.points[0].measurements = {{"time", 25e-6, Origin::Measured, {}, {}, Interval{24.9e-6, 25.3e-6}}};
  run.points[1].measurements = {{"time", 123.44e-6, Origin::Measured}};
  const Summary summary = summary_of(run, {"time", "strategy", "strategy", ChartKind::Bars});
  EXPECT_THAT(summary.columns, ElementsAre("Time (µs)"));
  EXPECT_EQ(summary.rows.at(0).text_at(0), "25.00 ± 0.30");
  EXPECT_EQ(summary.rows.at(1).text_at(0), "123.4");
  EXPECT_ERROR(InputError, summary_of(run, {"rate", "bits", "strategy"}), "has no Rate");
}

TEST(Summary, StackedBarsGetATotalAndAScatterARowForEachPoint) {
  auto run = finished_run({"strategy=fast"});
  for (PointResult& result : run.points) {
    result.measurements.push_back({"rate", 3, Origin::Simulated});
  }
  ChartSpec spec{.metric = "cycles",
                 .x_axis = "bits",
                 .series_axis = "strategy",
                 .kind = ChartKind::Stacked,
                 .parts = {"cycles", "rate"}};
  EXPECT_THAT(to_csv(to_table(summary_of(run, spec))),
              AllOf(HasSubstr("Body cycles,Rate,Total"), HasSubstr("fast,simulated,1024,3,1027")));
  spec.kind = ChartKind::Scatter;
  spec.x_metric = "rate";
  EXPECT_THAT(to_csv(to_table(summary_of(run, spec))),
              AllOf(HasSubstr("Rate (op/s),Body cycles\n"), HasSubstr("128 bits\",simulated,3,1024\n")));
}

TEST(Summary, AWideTableIsCutIntoBlocksThatHoldEveryFigureOnce) {
  auto run = finished_run({"bits=32..1024"});
  run.points.back().measurements[0].value = 1234567;
  const Summary summary = summary_of(run);
  size_t next = 0;
  for (const Summary::Block& block : summary.blocks(100)) {
    EXPECT_EQ(std::exchange(next, block.end), block.first);
    EXPECT_LE(block.letters, 100);
  }
  EXPECT_EQ(next, 32);
  EXPECT_THAT(to_latex(summary), HasSubstr("& 1\\,234\\,567 \\\\"));
}

TEST(Latex, CitesThePapersShownAndNoOthers) {
  auto run = run_with_paper();
  EXPECT_THAT(to_latex(summary_of(run)),
              AllOf(HasSubstr("\\toprule"), HasSubstr("@misc{toy2001,"),
                    HasSubstr("fast (Toy 2001)~\\cite{toy2001} & published & 500 & -- \\\\")));
  run.study.literature.papers[0].bibtex = "@article{toy2001, year = {2001}}";
  EXPECT_THAT(to_latex(summary_of(run)), HasSubstr("\n@article{toy2001, year = {2001}}\n"));
  EXPECT_THAT(to_latex(summary_of(finished_run())), Not(HasSubstr("toy2001")));
}

TEST(Exports, NamesStayText) {
  const auto run = run_with_awkward_text();
  const Summary summary = summary_of(run);
  Summary headed = summary;
  headed.columns.at(0) = "<a|b>";
  EXPECT_THAT(to_markdown(headed), HasSubstr(R"(&lt;a\|b&gt;)"));
  EXPECT_THAT(to_markdown(summary), HasSubstr(R"(| =a&lt;b&gt;&amp;50%\_\|\\x{한 |)"));
  EXPECT_THAT(to_latex(summary),
              HasSubstr(R"(=a\textless{}b\textgreater{}\&50\%\_\textbar{}\textbackslash{}x)"
                        R"(\textbraceleft{}\protect\mulbenchletter{한}{D55C} &)"));
  EXPECT_THAT(to_csv(to_table(summary), '\t'), HasSubstr("\n'=a<b>"));
  EXPECT_THAT(html::to_paste(to_table(summary)).source, HasSubstr("<td>'=a&lt;b&gt;&amp;"));
  EXPECT_THAT(report_of(run), AllOf(HasSubstr("<td>=a&lt;b&gt;&amp;50%"), Not(HasSubstr("<b>"))));
}

TEST(Report, HoldsTheChartsThatHaveDataTheScorecardAndTheEnvironment) {
  auto run = run_with_paper();
  run.points[0].environment = {{"host", "here"}};
  run.points[1] = {run.points[1].point, Status::Skipped, "too large"};
  run.study.charts = {{.name = "log", .label = "On a log scale", .log_scale = true},
                      {.name = "time", .label = "Without data", .metric = "time"},
                      {.name = "product",
                       .label = "Of another operation",
                       .kind = ChartKind::Bars,
                       .sweep = {{"operation", {"multiply"}}}}};
  const std::string page = report_of(run);
  for (const char* part :
       {R"(<svg viewBox="0 0 90 60" width="90" height="60")", "<g id=\"chart2-a\" fill=\"url(#chart2-a)\">",
        "On a log scale", ">+2.4%<", ">reproduced<", "Not tested by the points of this report: Fast at 96",
        "<td>host</td>", "too large", "A toy paper, 2001", "@misc{toy2001"}) {
    EXPECT_THAT(page, HasSubstr(part));
  }
  for (const char* part :
       {"Without data", "Of another operation", "<?xml", "http:", "https:", "<script", "src="}) {
    EXPECT_THAT(page, Not(HasSubstr(part)));
  }
}

TEST(Report, ImportedFiguresSettleNoClaim) {
  auto run = run_with_paper();
  for (PointResult& result : run.points) {
    result.measurements[0].origin = Origin::Imported;
  }
  EXPECT_THAT(report_of(run), AllOf(Not(HasSubstr(">reproduced<")), HasSubstr("report: Fast at 64")));
}

}  // namespace
}  // namespace mulbench::test
