// The ATmega128 as a target.
#pragma once

#include "engine/plugin/study.h"
#include "plugins/modexp/settings.h"

namespace mulbench::modexp {

std::unique_ptr<plugin::OpenPoint> open_avr(const Settings& settings, const plugin::OpenOptions& options);
Bytes solve_on_avr(const Settings& settings, const Problem& problem);

}  // namespace mulbench::modexp
