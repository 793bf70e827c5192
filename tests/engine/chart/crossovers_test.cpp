#include "engine/chart/crossovers.h"

#include <cmath>

#include <gmock/gmock.h>

namespace mulbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ChartSeries power_law(const std::string& label, double factor, double exponent) {
  ChartSeries series{.label = label, .name = label};
  for (size_t index = 0; index < 8; ++index) {
    const double x = std::pow(4, index);
    series.points.push_back({.x = x, .x_index = index, .y = factor * std::pow(x, exponent)});
  }
  return series;
}

ChartData marked(std::vector<ChartSeries> series, const std::vector<std::string>& names,
                 Better better = Better::Lower) {
  ChartData chart{.series = std::move(series)};
  add_crossovers(names, better, chart);
  return chart;
}

TEST(Crossovers, LieWhereTwoPowerLawsMeet) {
  const ChartData chart =
      marked({power_law("slow", 1, 2), power_law("fast", 300, 1), power_law("never", 1e9, 0.5)},
             {"slow", "fast", "never"});
  ASSERT_EQ(chart.crossovers.size(), 1U);
  EXPECT_NEAR(chart.crossovers[0].x, 300, 1e-6);
  EXPECT_NEAR(chart.crossovers[0].y, 90'000, 1e-3);
  EXPECT_THAT(chart.notes,
              ElementsAre(HasSubstr("fast overtakes slow near 300; never has not overtaken fast by 16384.")));
}

TEST(Crossovers, AreTheLastOnesAndLeaveOutDisturbedPoints) {
  ChartSeries fast = power_law("fast", 3, 1);
  fast.points[4].y = 1e9;
  EXPECT_GT(marked({power_law("slow", 1, 2), fast}, {"slow", "fast"}).crossovers.at(0).x, 256);
  fast.points[4].disturbed = true;
  EXPECT_NEAR(marked({power_law("slow", 1, 2), fast}, {"slow", "fast"}).crossovers.at(0).x, 3, 1e-9);
}

TEST(Crossovers, PairLikeVariantsAndFollowTheMetricsDirection) {
  const ChartData chart = marked(
      {power_law("a, threads=1", 1, 1), power_law("a, threads=2", 50, 1), power_law("b, threads=2", 1, 2)},
      {"a", "b"}, Better::Higher);
  EXPECT_THAT(chart.notes, ElementsAre(HasSubstr(": b, threads=2 overtakes a, threads=2 near 50.")));
}

}  // namespace
}  // namespace mulbench
