// What must hold for whatever the program has accepted.
#pragma once

#include "engine/client/worker_client.h"
#include "engine/import/request.h"
#include "engine/run/run.h"

namespace mulbench::fuzz {

// The run can be printed, exported, charted and judged.
void check_usable(const Run& run);

// The bytes are refused with nothing stored, or they give runs that are usable, that come back unchanged from
// an export, and that a second import adds nothing to. `settings` has no path.
void check_import(const std::string& bytes, ImportFile settings);

// Workers that between them say these lines, whatever they are asked, and then die.
WorkerFactory workers_that_say(const std::string& lines);

}  // namespace mulbench::fuzz
