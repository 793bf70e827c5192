#include "engine/analysis/paper_charts.h"

#include <gmock/gmock.h>

#include "engine/chart/chart_data.h"
#include "engine/plugin/study.h"
#include "tests/engine/toy_study.h"

namespace mulbench::test {
namespace {

using testing::HasSubstr;

constexpr const char* kPublished = R"(
[[papers]]
id = "toy2001"
short_name = "Toy"
citation = "A toy paper"

[[figures]]
paper = "toy2001"
source = "Table 2. The tools differ"
platform = "an abacus"
same_platform = false
metric = "cycles"
rows = [{ strategy = "fast", bits = 32, value = 200 }, { strategy = "fast", bits = 64, value = 500 },
        { strategy = "fast", bits = 96, value = 900 }, { strategy = "plain", bits = 64, value = 625 },
        { strategy = "plain", bits = 64, value = 7, source = "Section 1" }]
)";

TEST(PaperCharts, ATableDrawsWithNoRunAndIsNeverShownAsOurs) {
  StudyDescription study = toy_study();
  study.literature = plugin::parse_literature(kPublished);
  const std::vector<mulbench::Run> runs = published_runs(study, study.literature.papers[0]);
  ASSERT_EQ(runs.size(), 1U);
  const ChartPreset& preset = runs[0].study.chart("table-2");
  const ChartData chart = build_chart(runs[0], chart_of(runs[0], preset));
  EXPECT_THAT(chart.title, HasSubstr("Toy, Table 2 (an abacus)"));
  EXPECT_THAT(chart.notes, testing::Contains(HasSubstr("Published: A toy paper, Table 2")));
  EXPECT_EQ(chart.x_values, (std::vector<Value>{32, 64, 96}));
  std::vector<double> drawn;
  for (const ChartSeries& series : chart.series) {
    EXPECT_THAT(series.label, HasSubstr("(published)"));
    std::ranges::transform(series.points, std::back_inserter(drawn), &ChartPoint::y);
  }
  EXPECT_THAT(drawn, testing::UnorderedElementsAre(200, 500, 900, 625));

  Table figures = empty_figure_table();
  add_figures(figures, study, study.literature.papers[0]);
  EXPECT_THAT(to_csv(figures), testing::AllOf(testing::StartsWith("paper,source,chart,"),
                                              HasSubstr("toy2001,Section 1,,cycles,")));
}

}  // namespace
}  // namespace mulbench::test
