#include "engine/worker/memory_guard.h"

#include <algorithm>
#include <condition_variable>
#include <cstdlib>
#include <mutex>

#include <fmt/core.h>

#include "engine/worker/protocol.h"
#include "engine/worker/system.h"

namespace mulbench::worker {
namespace {

constexpr int64_t kMostByDefault = 8192;
// Rare enough to leave timings alone. A thread can touch some 200 MB in this time.
constexpr std::chrono::milliseconds kInterval{100};

}  // namespace

MemoryGuard::MemoryGuard()
    : default_megabytes_(std::min(machine_megabytes() / 2, kMostByDefault)),
      megabytes_(default_megabytes_),
      thread_([this](const std::stop_token& stop) { watch(stop); }) {}

void MemoryGuard::set_limit(int64_t megabytes) {
  megabytes_ = megabytes > 0 ? megabytes : default_megabytes_;
}

void MemoryGuard::watch(const std::stop_token& stop) const {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any pause;
  while (!pause.wait_for(lock, stop, kInterval, [&] { return stop.stop_requested(); })) {
    if (const int64_t limit = megabytes_; resident_megabytes() > limit) {
      fmt::print(stderr, "mulbench-worker: over the memory limit of {} MiB\n", limit);
      std::_Exit(kOutOfMemoryStatus);
    }
  }
}

}  // namespace mulbench::worker
