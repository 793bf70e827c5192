// The reasons for which a comparison fails a build.
#pragma once

#include "engine/analysis/compare.h"

namespace mulbench {

struct Gate {
  std::vector<std::string> conditions;  // of gate_conditions()
  double threshold_percent = 0;         // by which a figure may be worse
  std::vector<std::string> metrics;     // that `worse` looks at
};

std::vector<std::string> gate_conditions();

// A line for each point that fails, starting with its condition. `comparison` is null if the runs have no ok
// point in common.
std::vector<std::string> objections(const Gate& gate, const Run& first, const Run& second,
                                    const RunComparison* comparison);

}  // namespace mulbench
