// Getting back to one stored point: the command that repeats it, and the code that it ran.
#pragma once

#include "engine/client/worker_client.h"
#include "engine/run/run.h"

namespace mulbench {

// For a POSIX shell. Empty for a point that was imported from a table.
std::string command_to_repeat(const Run& run, const PointResult& result);

struct RebuiltCode {
  Facts files;  // what `--keep` saves, by their paths
  // Whether its hash is the stored point's. Empty if either has none.
  std::optional<bool> is_what_ran;
};

// Runs the point again in a worker, and stores nothing. Throws as WorkerClient::ask() does.
RebuiltCode rebuild_code(const Run& run, size_t position, const WorkerFactory& workers,
                         const std::stop_token& stop);

}  // namespace mulbench
