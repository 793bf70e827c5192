#pragma once

#include <optional>

namespace mulbench::worker {

// The seconds that a fixed loop takes now, unless it was disturbed. It keeps the multiplier and the adders
// busy, so it follows the clock rate and whatever shares the core, as the kernels do.
std::optional<double> time_yardstick();

}  // namespace mulbench::worker
