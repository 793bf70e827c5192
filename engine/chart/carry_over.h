// Keeps a user's chart when other runs of the study take the place of those on show.
#pragma once

#include "engine/chart/run_index.h"

namespace mulbench {

// Whether a point of the runs has this value. False for an axis that they lack.
bool has_value(const RunIndex& runs, const std::string& axis, const Value& value);

// What the user chose, where that still means something. Where the default chart has changed from
// `was_usual` to `usual`, the new default wins.
ChartSpec carried_over(ChartSpec wanted, const ChartSpec& was_usual, const ChartSpec& usual,
                       const RunIndex& runs);

}  // namespace mulbench
