// Whether a device's events keep the host's time. Those of Apple's OpenCL count ticks of 42 ns as
// nanoseconds.
#pragma once

#include "engine/gpu/device.h"

namespace mulbench::gpu {

// By a kernel that spins for some milliseconds.
bool events_keep_time(Device& device);

}  // namespace mulbench::gpu
