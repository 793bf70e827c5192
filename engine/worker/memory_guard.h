#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

namespace mulbench::worker {

// Ends the process when the memory that it really holds passes a limit. A limit on address space would not
// do: GPU drivers and sanitizers reserve terabytes that they never touch.
class MemoryGuard {
 public:
  MemoryGuard();

  // 0 restores the default, which is half of the machine's memory and at most 8 GB.
  void set_limit(int64_t megabytes);

 private:
  void watch(const std::stop_token& stop) const;

  int64_t default_megabytes_;
  std::atomic<int64_t> megabytes_;
  std::jthread thread_;
};

}  // namespace mulbench::worker
