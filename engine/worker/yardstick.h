#pragma once

#include <optional>

#include "engine/cpu/team.h"

namespace mulbench::worker {

// The seconds that a fixed loop takes now on each of the team's threads, unless it was disturbed. It fills
// the load units, the multiplier and the adders at once, so a sibling hardware thread slows it as much as it
// slows a kernel. Chains of products alone would not show that.
std::optional<double> time_yardstick(cpu::Team& team);

}  // namespace mulbench::worker
