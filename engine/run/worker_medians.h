// Timings that several workers take in turn. One process can favour a kernel by several percent for as long
// as it lives, and no interval from inside it shows that.
#pragma once

#include <span>

#include "engine/result.h"

namespace mulbench {

inline constexpr int64_t kMostTimingWorkers = 100;

// One result for each point, from each worker's results for them all. The samples are joined, and a timing's
// value and interval come from the workers' medians. A worker that was disturbed, or ran elsewhere, is left
// out. A point that went wrong in any worker stays so.
std::vector<PointResult> pooled(std::span<const std::vector<PointResult>> by_worker);

// In the order of the workers. Empty unless the timing was pooled.
std::vector<double> worker_medians(const PointResult& result, const Measurement& timing);

}  // namespace mulbench
