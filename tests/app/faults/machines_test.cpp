// A merged run whose timings come from two machines.
#include <gmock/gmock.h>

#include "engine/analysis/claims.h"
#include "engine/chart/chart_data.h"
#include "engine/run/run_export.h"
#include "tests/engine/toy_study.h"

namespace mulbench::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class TwoMachines : public testing::Test {
 protected:
  // At 64 bits both strategies ran on alpha. At 128 bits the fast one ran on beta.
  TwoMachines() {
    run_.study.timed_when = Condition{};
    for (PointResult& result : run_.points) {
      result.environment["host"] = result.point == toy_point("fast", 128) ? "beta" : "alpha";
      result.measurements[0].origin = Origin::Measured;
    }
  }

  [[nodiscard]] Judgement saving_at(int64_t bits) const {
    Claim claim;
    claim.metric = "cycles";
    claim.point = toy_point("fast", bits);
    claim.baseline = {{"strategy", "plain"}};
    claim.comparison = Comparison::Saving;
    return judge(claim, run_);
  }

  // Each series, and how many points it has.
  [[nodiscard]] std::vector<std::string> series(const Point& baseline = {}) const {
    std::vector<std::string> found;
    for (const ChartSeries& each :
         build_chart(run_,
                     {.metric = "cycles", .x_axis = "bits", .series_axis = "strategy", .baseline = baseline})
             .series) {
      found.push_back(each.label + ": " + std::to_string(each.points.size()));
    }
    return found;
  }

  mulbench::Run run_ = finished_run();
};

TEST_F(TwoMachines, NoClaimIsJudgedAcrossThem) {
  EXPECT_TRUE(saving_at(64).ours);
  EXPECT_FALSE(saving_at(128).ours);
  EXPECT_THAT(saving_at(128).note, HasSubstr("timings from several machines: alpha, beta"));
}

TEST_F(TwoMachines, NoLineAndNoRatioJoinsThem) {
  EXPECT_THAT(series(), ElementsAre(HasSubstr("alpha: 2"), HasSubstr("alpha: 1"), HasSubstr("beta: 1")));
  EXPECT_THAT(series({{"strategy", "plain"}}),
              ElementsAre(testing::EndsWith(": 2"), testing::EndsWith(": 1")));
}

TEST_F(TwoMachines, TheTableNamesThem) {
  EXPECT_THAT(to_csv(wide_table(run_, false)), HasSubstr("fast,128,beta,"));
}

TEST_F(TwoMachines, ATimedPointsCountsMayComeFromBoth) {
  for (PointResult& result : run_.points) {
    result.measurements[0].origin = Origin::Simulated;
  }
  EXPECT_TRUE(saving_at(128).ours);
}

TEST_F(TwoMachines, ExactPointsMayComeFromBoth) {
  run_.study.timed_when.reset();
  EXPECT_TRUE(saving_at(128).ours);
  EXPECT_THAT(series(), ElementsAre("plain: 2", "fast: 2"));
}

}  // namespace
}  // namespace mulbench::test
