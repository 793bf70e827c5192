// Which machine timed a point. Exact counts are the same everywhere, but timings hold for one machine only.
#pragma once

#include <set>

#include "engine/run.h"

namespace mulbench {

// Charts and tables of a run with timings from several machines have this axis too. Like any axis that
// varies, it keeps series and baselines apart.
inline constexpr const char* kMachineAxis = "timed_on";

// The host's name. Empty if the point is exact, or did not run in a worker.
std::string timing_machine(const StudyDescription& study, const PointResult& result);

// Of the points that are ok.
std::set<std::string> timing_machines(const Run& run);

}  // namespace mulbench
