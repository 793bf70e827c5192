// Where Linux and macOS differ, beyond what engine/worker/system.h declares.
#pragma once

#include "engine/worker/system.h"

namespace mulbench::worker {

// Waits until the reading end of a pipe closes. It may return false at once, for a file that has no such end.
bool await_hang_up(int descriptor);

// Sets the processor, its governor and the power source, as far as they are known.
void describe_hardware(Machine& machine);

}  // namespace mulbench::worker
