// A user's code as strategies of a sweep.
#pragma once

#include "engine/sweep/sweep.h"

namespace mulbench {

// The study with each piece of code as one more strategy or multiplier, which runs by default. Applying it
// twice adds nothing.
StudyDescription with_code(StudyDescription study, std::span<const UserCode> code);

// Which of those two axes code joins, on the sweep's targets.
std::vector<std::string> axes_for_code(const StudyDescription& study, const Sweep& sweep);

// Adds the code to the sweep and returns its strategy. A name that the study has gets "my-" before it, and
// one that other code has gets the symbol, the suffix or a number after it. The same file, symbol and options
// again replace the earlier text.
std::string add_code(const StudyDescription& study, Sweep& sweep, UserCode code);

// Takes the code out of the sweep, and its name out of the lists of values.
void remove_code(Sweep& sweep, const std::string& strategy);

// Null if the point's strategy and multiplier are the study's own.
const UserCode* code_at(std::span<const UserCode> code, const Point& point);

// The same as a list, which is then empty.
std::vector<UserCode> code_of(std::span<const UserCode> code, const Point& point);

}  // namespace mulbench
