// Whether a point's time depends on its secret, after Reparaz, Balasch and Verbauwhede, "Dude, is my code
// constant time?". Runs on a fixed secret and on random ones take turns at random, and Welch's t-test
// compares their times.
#pragma once

#include <array>
#include <random>

#include "engine/plugin/study.h"

namespace mulbench::plugin {

class LeakTest {
 public:
  LeakTest(int64_t samples, uint64_t seed) : wanted_(samples), random_(seed) {}

  // Throws Busy about once a second, and then goes on where it was. It stops early at a clear leak.
  const Remarks& run(OpenPoint& point);

 private:
  [[nodiscard]] int64_t taken() const { return std::ssize(times_[0]) + std::ssize(times_[1]); }
  // False if the point has no secret.
  bool take_round(OpenPoint& point);
  // The largest |t|, over all the times and over the quickest of them, where noise is least.
  [[nodiscard]] double score() const;

  int64_t wanted_;
  std::mt19937_64 random_;
  std::array<std::vector<double>, 2> times_;
  int64_t next_look_ = 1000;
  Remarks finding_;
};

}  // namespace mulbench::plugin
