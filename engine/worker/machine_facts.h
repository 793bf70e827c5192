#pragma once

#include "engine/result.h"

namespace mulbench::worker {

// The host, its processor and power state, and how mulbench was built.
Facts machine_facts();

}  // namespace mulbench::worker
