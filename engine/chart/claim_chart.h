// A paper's figure for one claim, as a bar beside ours.
#pragma once

#include "engine/chart/run_index.h"

namespace mulbench {

// Throws UsageError if the study has no such claim.
const Claim& claim_named(const StudyDescription& study, const std::string& name);

// For ChartSpec::claim.
void add_claim(const RunIndex& index, const ChartSpec& spec, ChartData& chart);

// What the paper says, for a claim that has no figure of ours. A ranking gives each value its place.
ChartData published_claim(const StudyDescription& study, const Claim& claim);

}  // namespace mulbench
