// --kernel and its options: the user's own code on the command line.
#pragma once

#include "app/commands/context.h"

namespace mulbench {

// Adds the code and the AXIS=VALUES arguments of the command line to the sweep, and fits its other axes to
// the code. Returns the study with the code among its strategies.
StudyDescription complete_sweep(Context& context, Sweep& sweep);

struct NamedPoint {
  Sweep sweep;  // with the code
  Point point;  // lacks the axes that were not named
};

// For a command that takes one point, whose strategy must be named or be the one --kernel.
NamedPoint named_point(Context& context, const std::string& command);

}  // namespace mulbench
