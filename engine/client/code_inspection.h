// Asks a worker about a user's code.
#pragma once

#include "engine/client/worker_client.h"
#include "engine/sweep/own_strategies.h"

namespace mulbench {

// The code for a worker's request. Every build is asked for through this. Throws InputError if the code was
// imported and is not trusted, or came without its source.
nlohmann::json code_to_build(const UserCode& code);

// Has the plugin build the code for the sweep's first point. Returns the axis values that the code is made
// for, such as its one size. Throws InputError with the cause, such as the compiler's messages.
Condition inspect_code(const WorkerFactory& workers, const StudyDescription& study, const Sweep& sweep,
                       const UserCode& code);

// Gives the axes that the sweep does not name the values that its code is made for, and returns those axes.
// Throws as inspect_code() does.
Condition fit_to_code(const WorkerFactory& workers, const StudyDescription& study, Sweep& sweep);

}  // namespace mulbench
