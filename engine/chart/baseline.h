#pragma once

#include "engine/chart/chart_entries.h"

namespace mulbench {

// Divides each entry by the one at its own point under the values of ChartSpec::baseline, and drops those
// that have none. The baseline comes from the entry's own run and table where it can. Failing that, ours
// serves for another run, for imported numbers, and for a peer on our platform.
void divide_by_baseline(ChartEntries& found);

// Carries the interval through, and the origin of a baseline that was not measured.
void divide(ChartEntry& entry, const ChartEntry& baseline);

}  // namespace mulbench
