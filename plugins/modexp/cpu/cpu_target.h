// The host processor as a target.
#pragma once

#include "engine/plugin/study.h"
#include "plugins/modexp/settings.h"

namespace mulbench::modexp {

std::unique_ptr<plugin::OpenPoint> open_cpu(const Settings& settings, uint64_t seed);
Bytes solve_on_cpu(const Settings& settings, const Problem& problem);
std::vector<Requirement> cpu_requirements();

}  // namespace mulbench::modexp
