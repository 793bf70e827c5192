// Persistent threads that share a batch, timed from a common start to the last finish.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "engine/cpu/clock.h"

namespace mulbench::cpu {

// The items from `begin` up to, but not including, `end`.
struct Share {
  size_t begin = 0;
  size_t end = 0;

  [[nodiscard]] size_t size() const { return end - begin; }
  bool operator==(const Share&) const = default;
};

// Deals `count` items in whole groups, as evenly as can be. Only the batch's last group may be short.
Share share_of(size_t member, size_t members, size_t count, size_t group);

// One of several threads that run the same code on one problem, each on its share.
class Crew {
 public:
  struct Barrier {
    std::atomic<size_t> arrivals = 0;
  };

  Crew() = default;
  Crew(size_t member, size_t size, Barrier& barrier) : member_(member), size_(size), barrier_(&barrier) {}

  [[nodiscard]] size_t member() const { return member_; }
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] Share share(size_t count, size_t group = 1) const;
  // Returns when all have called it.
  void meet() const;

 private:
  size_t member_ = 0;
  size_t size_ = 1;
  Barrier* barrier_ = nullptr;
};

class Team {
 public:
  using Work = std::function<void(Share)>;

  // The caller of run() is one of the `size` members. Throws std::invalid_argument for a size of 0, and
  // plugin::Skip if the system refuses a thread.
  explicit Team(size_t size);
  ~Team();
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  [[nodiscard]] size_t size() const { return outcomes_.size(); }

  // Calls `work` once for each share that is not empty, and returns the seconds taken. The clock starts when
  // every member is awake. An exception from `work` is rethrown once all have finished. One call at a time.
  double run(size_t count, size_t group, const Work& work);
  // Of the last run.
  [[nodiscard]] const Timing& timing() const { return timing_; }

 private:
  using Clock = std::chrono::steady_clock;

  struct Job {
    size_t count = 0;
    size_t group = 1;
    const Work* work = nullptr;
  };
  struct Outcome {
    std::optional<Stint> stint;
    std::exception_ptr error;
  };

  void serve(size_t member);
  void take_part(size_t member);
  void wait_for_start();
  void dismiss();

  std::mutex mutex_;  // guards the next five
  std::condition_variable job_posted_;
  std::condition_variable job_done_;
  uint64_t jobs_posted_ = 0;
  size_t threads_busy_ = 0;
  bool dismissed_ = false;

  int cores_;
  Job job_;
  Timing timing_;
  std::atomic<size_t> members_awake_ = 0;
  std::atomic<bool> started_ = false;
  Clock::time_point start_;
  std::vector<Outcome> outcomes_;
  std::vector<std::thread> threads_;
};

}  // namespace mulbench::cpu
