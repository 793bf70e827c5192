// Takes the place of cuda_device.cpp in a build without the CUDA Toolkit.
#include "engine/gpu/device.h"

namespace mulbench::gpu {
namespace {

constexpr const char* kReason =
    "this build has no CUDA kernels; install the CUDA Toolkit (12 or later) and build again with "
    "MULBENCH_CUDA on, or use target=opencl";

}  // namespace

std::vector<std::string> cuda_device_names() {
  throw Unavailable(kReason);
}

void require_cuda_device_for(const Program& /*program*/, int64_t /*index*/) {
  throw Unavailable(kReason);
}

std::unique_ptr<Device> open_cuda_device(int64_t /*index*/) {
  throw Unavailable(kReason);
}

}  // namespace mulbench::gpu
