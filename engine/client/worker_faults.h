// Ways to lose a worker that are not, or may not be, the fault of the point that it was running.
#pragma once

#include "engine/client/worker_client.h"
#include "engine/errors.h"

namespace mulbench {

// By a signal that usually comes from outside, so the point deserves another try.
class WorkerKilled : public WorkerLost {
 public:
  using WorkerLost::WorkerLost;
};

// The launcher did not start a worker, or went away with it. No point is to blame.
class LauncherLost : public InputError {
 public:
  using InputError::InputError;
};

// What WorkerProcess::read_line() gives while it is the launcher that keeps us waiting. That time does not
// count toward a point's limit.
inline constexpr std::string_view kWaitingForLauncher;

}  // namespace mulbench
