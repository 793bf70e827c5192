// How every study is timed. The study runs and checks a batch; this chooses its size, warms it up, and
// reports `time` and `throughput`, and whether the sample was disturbed.
#pragma once

#include "engine/cpu/team.h"
#include "engine/plugin/study.h"

namespace mulbench::cpu {

struct Batching {
  size_t least = 1;  // operations; a batch is this, doubled until it lasts long enough
  size_t most = 1U << 30U;
  bool parallel = false;  // several threads, or a device, which need longer to start evenly
  Origin origin = Origin::Measured;
};

class TimedPoint : public plugin::OpenPoint {
 public:
  [[nodiscard]] int input_count() const final { return 1; }
  std::vector<Reading> sample(int index) final;
  [[nodiscard]] bool was_disturbed() const final { return disturbed_; }

 protected:
  [[nodiscard]] virtual Batching batching() const = 0;
  // Edge cases that a batch would miss. Like run_checked(), it throws plugin::WrongResult.
  virtual void check_before_timing() {}
  // Times the operations with a Team or a device, and then checks their results.
  virtual Timing run_checked(size_t operations) = 0;
  // Of the batch that has just run.
  virtual void add_readings(std::vector<Reading>& /*readings*/, size_t /*operations*/, double /*seconds*/) {}

 private:
  size_t operations_ = 0;  // in a sample; 0 until they have been chosen
  bool disturbed_ = false;
};

// Each of the host's threads does the same number of operations.
class HostPoint : public TimedPoint {
 protected:
  // A thread does a multiple of `inputs` operations, so that every input weighs the same.
  // With `together`, the threads share each operation, as a Crew.
  explicit HostPoint(size_t threads, size_t inputs = 1, bool together = false)
      : team_(threads), inputs_(inputs), at_once_(together ? 1 : threads) {}

  // The timed part, called once for each thread and sample. Its loop is the study's own, so that an operation
  // of a few nanoseconds pays for no indirect call.
  virtual void compute(size_t thread, size_t count) = 0;
  // Checks what that thread computed, and wipes it so that a run which does nothing cannot pass.
  virtual void check(size_t thread, size_t count) = 0;

 private:
  [[nodiscard]] Batching batching() const final {
    return {.least = at_once_ * inputs_, .parallel = team_.size() > 1};
  }
  Timing run_checked(size_t operations) final;

  Team team_;
  size_t inputs_;
  size_t at_once_;  // operations
};

}  // namespace mulbench::cpu
