// The statistics of the leak test, on made-up times.
#include "engine/plugin/leak_test.h"

#include <gmock/gmock.h>

namespace mulbench::plugin {

namespace {

// Its times have a heavy tail, and `gap` more on a secret that is not zero.
class NoisyPoint : public OpenPoint {
 public:
  explicit NoisyPoint(double gap) : gap_(gap) {}

  [[nodiscard]] int input_count() const override { return 1; }
  [[nodiscard]] Facts environment() const override { return {}; }
  std::vector<Reading> sample(int /*index*/) override { return {}; }
  Trial trial_on_secret(const DrawSecret& draw) override {
    const bool is_zero = draw(8) == std::vector<uint8_t>(8);
    return [this, is_zero] {
      const double noise = std::normal_distribution(100.0)(random_) + (random_() % 50 == 0 ? 1e4 : 0);
      return noise + (is_zero ? 0 : gap_);
    };
  }

 private:
  double gap_;
  std::mt19937_64 random_{1};
};

Remarks finding_for(double gap, int64_t samples) {
  NoisyPoint point(gap);
  for (LeakTest test(samples, 1);;) {
    try {
      return test.run(point);
    } catch (const Busy&) {
      continue;
    }
  }
}

TEST(LeakTest, FindsASmallGapUnderOutliersGivenEnoughSamples) {
  EXPECT_EQ(finding_for(0.2, 100'000).evidence.at(kLeakTestFact), "leaks");
  EXPECT_EQ(finding_for(0.2, 1001).evidence.at(kLeakTestFact), "no leak seen in 1001 samples");
  EXPECT_THAT(finding_for(50, 100'000).detail, testing::EndsWith("in 1000 samples)"));
}

TEST(LeakTest, SeesNoLeakInNoiseAlone) {
  EXPECT_THAT(finding_for(0, 100'000).detail, testing::StartsWith("no leak seen in 100000 samples"));
}

}  // namespace

}  // namespace mulbench::plugin
