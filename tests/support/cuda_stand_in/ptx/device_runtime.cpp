#include "tests/support/cuda_stand_in/ptx/device_runtime.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "tests/support/cuda_stand_in/ptx/thread.h"

namespace mulbench::ptx {

namespace {

constexpr size_t kBufferBytes = 256;
constexpr size_t kMostPendingLaunches = 2048;  // the default of cudaLimitDevRuntimePendingLaunchCount
constexpr uint64_t kTailStream = 3;
constexpr uint64_t kFireAndForgetStream = 4;

template <class T>
T argument(Thread& thread, const Instruction& call, int index) {
  T value{};
  std::memcpy(&value, thread.local.at(call.operands.at(index + 1), sizeof value), sizeof value);
  return value;
}

template <class T>
void give_back(Thread& thread, const Instruction& call, T value) {
  std::memcpy(thread.local.at(call.operands[0], sizeof value), &value, sizeof value);
}

void get_parameter_buffer(Thread& thread, const Instruction& call) {
  const auto length = [&](int index) {
    const auto [x, y, z] = argument<std::array<uint32_t, 3>>(thread, call, index);
    if (x == 0 || y != 1 || z != 1) {
      throw Fault("a child's grid and block must have one dimension");
    }
    return x;
  };
  give_back(thread, call,
            thread.runtime->prepare(argument<uint64_t>(thread, call, 0),
                                    {length(1), length(2), argument<uint32_t>(thread, call, 3)}));
}

void launch_device(Thread& thread, const Instruction& call) {
  thread.runtime->queue(argument<uint64_t>(thread, call, 0), argument<uint64_t>(thread, call, 1));
  give_back(thread, call, uint32_t{0});
}

}  // namespace

Operation device_runtime_call(std::string_view name) {
  if (name == "__cudaCDP2GetParameterBufferV2") {
    return get_parameter_buffer;
  }
  return name == "__cudaCDP2LaunchDeviceV2" ? launch_device : nullptr;
}

DeviceRuntime::~DeviceRuntime() {
  for (const auto& [buffer, child] : children_) {
    memory_.release(buffer);
  }
}

uint64_t DeviceRuntime::prepare(uint64_t entry, const Launch& launch) {
  if (children_.size() == kMostPendingLaunches) {
    throw Fault("too many launches are pending");
  }
  return children_.emplace(memory_.allocate(kBufferBytes), Child{entry, launch}).first->first;
}

void DeviceRuntime::queue(uint64_t buffer, uint64_t stream) {
  if (!children_.contains(buffer) || (stream != kTailStream && stream != kFireAndForgetStream)) {
    throw Fault("a launch needs a parameter buffer, and the tail or the fire-and-forget stream");
  }
  (stream == kTailStream ? tail_ : forgotten_).push_back(buffer);
}

uint64_t DeviceRuntime::run_children(const Kernel& parent, ThreadOrder order) {
  std::vector<uint64_t> buffers = forgotten_;
  if (order == ThreadOrder::Reverse) {
    std::ranges::reverse(buffers);
  }
  buffers.insert(buffers.end(), tail_.begin(), tail_.end());
  std::map<uint64_t, Kernel> kernels;
  uint64_t executed = 0;
  for (const uint64_t buffer : buffers) {
    auto [entry, launch] = children_.at(buffer);
    if (!kernels.contains(entry)) {
      kernels[entry] = decode_kernel(parent.text, parent.entries.at(entry)).value();
    }
    const Kernel& kernel = kernels.at(entry);
    if (launch.block_size > kernel.max_block_size) {
      throw Fault("a child's block is too large");
    }
    std::vector<void*> arguments;
    uint64_t next = buffer;
    for (const Variable& parameter : kernel.parameters) {
      const uint64_t alignment = uint64_t{1}
                                 << std::countr_zero(parameter.address);  // which is no better than asked
      next = (next + alignment - 1) / alignment * alignment;
      arguments.push_back(memory_.at(next, parameter.size));
      next += parameter.size;
    }
    launch.arguments = arguments.data();
    launch.order = order;
    executed += run(kernel, launch, memory_);
  }
  return executed;
}

}  // namespace mulbench::ptx
