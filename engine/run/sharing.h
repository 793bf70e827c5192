// What a run may tell when it leaves this machine.
#pragma once

#include "engine/run/run.h"

namespace mulbench {

enum class Source : uint8_t { Withheld, Included };

// Every export, report and plan is made from what this returns. The user's code keeps its name and hash, and
// has its text only if that is included. Paths in what tools and plugins wrote lose their folders. The run's
// name and notes are the user's own words, and stay.
Run for_export(Run run, Source source);

}  // namespace mulbench
