// The two calls of NVIDIA's device runtime that nvcc makes of a launch from a kernel.
#pragma once

#include "tests/support/cuda_stand_in/ptx/launch.h"

namespace mulbench::ptx {

// Null for any other name. Its operands are the addresses, in local memory, of the result and then the
// arguments.
Operation device_runtime_call(std::string_view name);

// The children of one grid.
class DeviceRuntime {
 public:
  explicit DeviceRuntime(GlobalMemory& memory) : memory_(memory) {}
  DeviceRuntime(const DeviceRuntime&) = delete;
  DeviceRuntime& operator=(const DeviceRuntime&) = delete;
  ~DeviceRuntime();

  // Returns the address of the buffer for the child's arguments.
  uint64_t prepare(uint64_t entry, const Launch& launch);
  void queue(uint64_t buffer, uint64_t stream);
  // Once the parent has ended: first those that it fired and forgot, in its order of threads, then its tail.
  uint64_t run_children(const Kernel& parent, ThreadOrder order);

 private:
  struct Child {
    uint64_t entry;
    Launch launch;
  };

  GlobalMemory& memory_;
  std::map<uint64_t, Child> children_;  // by buffer
  std::vector<uint64_t> forgotten_;
  std::vector<uint64_t> tail_;
};

}  // namespace mulbench::ptx
