// The rules of timing, on made-up counts where they can be.
#include <thread>

#include <gtest/gtest.h>

#include "engine/cpu/timed_point.h"

namespace mulbench::cpu {
namespace {

bool is_disturbed(const std::vector<Stint>& stints, int cores) {
  return timing_of(stints, cores).disturbed;
}

TEST(Clock, OneThreadThatLostItsCoreDisturbsTheSample) {
  const Stint clean{0.010, {0.00995}};
  EXPECT_FALSE(is_disturbed({clean, clean}, 2));
  EXPECT_TRUE(is_disturbed({clean, {0.020, {0.010}}}, 2));
  EXPECT_TRUE(is_disturbed({{0.001, {0.001, 1}}}, 2));
  EXPECT_FALSE(is_disturbed({{1.6, {1.599, 20}}}, 2));
}

TEST(Clock, ThreadsThatOutnumberTheCoresDoNotDisturbEachOther) {
  EXPECT_FALSE(is_disturbed(std::vector(4, Stint{0.02, {0.01, 3}}), 2));
  EXPECT_TRUE(is_disturbed(std::vector(4, Stint{0.04, {0.01, 3}}), 2));
}

TEST(Clock, AThreadThatWasOffItsCoreIsSeen) {
  const auto stall = [] { std::this_thread::sleep_for(std::chrono::milliseconds(100)); };
  EXPECT_TRUE(time_of(stall).disturbed);
  Team team(2);
  team.run(2, 1, [&](Share share) { share.begin == 1 ? stall() : void(); });
  EXPECT_TRUE(team.timing().disturbed);
}

// A product of 9 ns on a machine that is so busy that it takes four times as long.
class Pretended : public TimedPoint {
 public:
  [[nodiscard]] Facts environment() const override { return {}; }
  std::vector<size_t> batches;

 private:
  [[nodiscard]] Batching batching() const override { return {.least = 3}; }
  Timing run_checked(size_t operations) override {
    batches.push_back(operations);
    return {36e-9 * static_cast<double>(operations), 9e-9 * static_cast<double>(operations), true};
  }
};

TEST(TimedPoint, SizesByTimeOnTheCoreAndWarmsUpBeforeEachSample) {
  Pretended point;
  point.sample(0);
  point.batches.clear();
  const std::vector<Reading> readings = point.sample(1);
  EXPECT_EQ(point.batches, (std::vector<size_t>{3, 3 << 15}));
  EXPECT_DOUBLE_EQ(readings.at(0).value * readings.at(1).value, 1);
  EXPECT_TRUE(point.was_disturbed());
}

class Counting : public HostPoint {
 public:
  Counting() : HostPoint(2) {}
  [[nodiscard]] Facts environment() const override { return {}; }
  std::array<std::atomic<size_t>, 2> done{};
  size_t checked = 0;

 private:
  void compute(size_t thread, size_t count) override {
    for (size_t index = 0; index < count; ++index) {
      ++done[thread];
    }
  }
  void check(size_t thread, size_t count) override {
    EXPECT_EQ(done[thread].exchange(0), count);
    ++checked;
  }
};

TEST(TimedPoint, EveryThreadsWorkIsCheckedAfterEveryBatch) {
  Counting point;
  point.sample(0);
  point.checked = 0;
  point.sample(1);
  EXPECT_EQ(point.checked, 4);  // the warm-up and the sample, on both threads
}

}  // namespace
}  // namespace mulbench::cpu
