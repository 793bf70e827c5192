// Samples open points and reduces the samples to measurements.
#pragma once

#include <functional>

#include "engine/description.h"
#include "engine/sample.h"
#include "engine/support/statistics.h"

namespace mulbench {

struct Subject {
  PointResult result;  // left alone unless it is Pending
  int input_count = 0;
  std::function<Sample(int index)> sample = nullptr;
  double patience = 0;  // as in Opening
};

// One sample for each input. The value is the worst of them, so input-dependent time cannot flatter.
void sample_exactly(const StudyDescription& study, Subject& subject);

// Takes turns among the subjects, so that drift in the machine falls on all alike. Noise is judged on each
// sample's first reading. A disturbed sample is discarded, and the point says so if too few others are left.
// `clock` gives seconds, and `yardstick` the time of a fixed loop unless that was disturbed.
void sample_interleaved(const StudyDescription& study, std::span<Subject> subjects, const StoppingRule& rule,
                        const std::function<double()>& clock,
                        const std::function<std::optional<double>()>& yardstick = nullptr);

}  // namespace mulbench
