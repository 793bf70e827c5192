// Takes the place of opencl_device.cpp in a build without the OpenCL headers.
#include "engine/gpu/device.h"

namespace mulbench::gpu {
namespace {

constexpr const char* kOpenClReason =
    "this build has no OpenCL; install its headers (Debian: opencl-c-headers) and build again with "
    "MULBENCH_OPENCL on";

}  // namespace

std::vector<std::string> opencl_device_names() {
  throw Unavailable(kOpenClReason);
}

std::unique_ptr<Device> open_opencl_device(int64_t /*index*/) {
  throw Unavailable(kOpenClReason);
}

}  // namespace mulbench::gpu
