// A stand-in for NVIDIA's driver, which interprets PTX. A test program links it, and the host code's own
// dlopen("libcuda.so.1") then finds it already loaded. It is for one thread.
#pragma once

#include <functional>

#include "tests/support/cuda_stand_in/ptx/launch.h"

namespace mulbench::cuda_stand_in {

struct Settings {
  ptx::ThreadOrder order = ptx::ThreadOrder::Forward;
  std::function<void(std::string& ptx)> rewrite = {};  // as a module is loaded
  int architecture = 90;
  int driver_version = 0;  // such as 12040; 0 for the toolkit's own
  int device_count = 1;
  double event_rate = 1;           // the seconds that events count in one of the host's
  size_t failing_call = SIZE_MAX;  // an index into Record::calls
};

struct Record {
  std::vector<std::string> calls;
  std::vector<std::string> complaints;  // misuse of the API, leaks, and faults in kernels
  // These leave out the kernel by which the host checks the events.
  uint64_t instructions = 0;
  double event_seconds = 0;
  uint32_t most_blocks = 0;  // in one launch
  int open_contexts = 0;
};

// Starts afresh, as a driver that has just been loaded.
[[gnu::visibility("default")]] void reset(const Settings& settings = {});
[[gnu::visibility("default")]] const Record& record();

}  // namespace mulbench::cuda_stand_in
