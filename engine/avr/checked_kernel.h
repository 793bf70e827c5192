// A kernel with its oracle. A few inputs are measured on simavr, with their operands tracked as secrets, and
// thousands more are checked in lockstep.
#pragma once

#include "engine/avr/coverage.h"
#include "engine/avr/leak_tracker.h"
#include "engine/plugin/product.h"

namespace mulbench::avr {

inline constexpr int64_t kUsualInputs = 2048;
inline constexpr int64_t kKernelCycleLimit = 20'000'000;

// (result, a), then b unless it is a square, then any modulus.
Signature plain_signature(plugin::Shape shape);

// The members that run it throw Fault or plugin::WrongResult.
class CheckedKernel {
 public:
  // With `searches`, inputs are steered toward the carries and branches that have seldom gone one way.
  CheckedKernel(const Chip& chip, const Image& image, uint32_t entry, const Signature& signature,
                std::unique_ptr<plugin::Arithmetic> arithmetic, uint64_t seed, bool searches = false);
  CheckedKernel(const CheckedKernel&) = delete;
  CheckedKernel& operator=(const CheckedKernel&) = delete;

  // An error names these very operands.
  KernelCall evaluate(const Operands& operands,
                      const CallOptions& options = {.cycle_limit = kKernelCycleLimit});
  // An error names the simplest operands that were found to give it.
  KernelCall measure(const Operands& operands, CycleCounts* counts = nullptr);
  // The same, on up to `most` new inputs. Returns how many there were.
  int64_t check_more(int64_t most);
  void check_as_usual();
  // Whether some carry or branch has gone only one way, and less than about a second's work has been done.
  // Work is counted and not timed, so that a run repeats.
  [[nodiscard]] bool is_searching() const;

  [[nodiscard]] const LeakTracker& leaks() const { return leaks_; }
  [[nodiscard]] const Coverage& coverage() const { return coverage_; }
  [[nodiscard]] KernelRunner& runner() { return runner_; }
  [[nodiscard]] const KernelRunner& runner() const { return runner_; }

  // Whether anything that the tracker has marked reaches the result, a branch or an address.
  bool is_swayed_by(LeakTracker& tracker, const Operands& operands);

 private:
  KernelCall run(const Scene& scene, const Operands& operands, const CallOptions& options);
  KernelCall run_tracked(const Scene& scene, const Operands& operands, CycleCounts* counts);
  void report_simplest(const Scene& scene, const Operands& operands);
  std::string undefined_influence(const Operands& operands);
  Operands next_input();

  KernelRunner runner_;
  std::unique_ptr<plugin::Arithmetic> arithmetic_;
  plugin::Random random_;
  bool searches_;
  LeakTracker leaks_;
  std::optional<Lockstep> lockstep_;
  Coverage coverage_;
  int64_t inputs_ = 0;
  int64_t work_ = 0;  // in rough nanoseconds
};

}  // namespace mulbench::avr
