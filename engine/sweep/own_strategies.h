// A user's code as strategies of a sweep.
#pragma once

#include "engine/sweep.h"
#include "engine/worker_client.h"

namespace mulbench {

// The study with each piece of code as one more strategy, which runs by default. Applying it twice adds
// nothing.
StudyDescription with_code(StudyDescription study, std::span<const UserCode> code);

// Adds the code to the sweep and returns its strategy. A name that the study has gets "my-" before it, and
// one that other code has gets the symbol, the suffix or a number after it. The same file and symbol again
// replace the earlier text.
std::string add_code(const StudyDescription& study, Sweep& sweep, UserCode code);

// Null if the point's strategy is the study's own.
const UserCode* code_at(std::span<const UserCode> code, const Point& point);

// The same as a list, which is then empty.
std::vector<UserCode> code_of(std::span<const UserCode> code, const Point& point);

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
