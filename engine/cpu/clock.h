// The one clock. It also tells whether a thread had its core for all of the time that it measures.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <span>

namespace mulbench::cpu {

// What the system has counted for the calling thread so far.
struct ThreadUse {
  double seconds = 0;  // on a core
  // Involuntary context switches, or 0 where the system does not count them for a thread.
  int64_t preemptions = 0;
  double resolution = 0;  // of `seconds`
};
ThreadUse thread_use();

// One thread's part in a timing.
struct Stint {
  double seconds = 0;  // from the common start to its finish
  ThreadUse use = {};  // within that

  // Runs the work on this thread.
  static Stint of(const std::function<void()>& work, std::chrono::steady_clock::time_point start);
};

struct Timing {
  double seconds = 0;       // to the last thread's finish
  double busy_seconds = 0;  // the most that one thread spent on a core, to which other programs do not add
  bool disturbed = false;

  Timing& operator+=(const Timing& next);
};

// Disturbed if a thread lost more than 2% of its time, counting 50 microseconds for each preemption, which is
// about what refilling the caches costs. Threads that outnumber the cores preempt each other, and are
// disturbed only if they took longer than sharing the cores explains.
Timing timing_of(std::span<const Stint> stints, int cores);

// Of work on the calling thread alone.
Timing time_of(const std::function<void()>& work);

}  // namespace mulbench::cpu
