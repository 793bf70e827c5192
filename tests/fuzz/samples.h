// Studies and runs that the targets read against, and that the seeds are made from.
#pragma once

#include "engine/client/catalog.h"
#include "engine/run/run.h"

namespace mulbench::fuzz {

// A real run of the multiprecision study, from the database of the first release.
const Run& released_run();

// A run of the toy study with a figure, a claim, a chart, timed points, and points of every status.
Run toy_run();
// Four points of that study yet to run: two that are exact, and two that are timed together.
Run pending_toy_run();

// Both of those studies. Neither takes code, so no input can name a file to read.
const Catalog& sample_catalog();

}  // namespace mulbench::fuzz
