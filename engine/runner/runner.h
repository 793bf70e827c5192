// Executes the pending points of a run in worker processes. The window and the commands both use it.
#pragma once

#include "engine/client/worker_client.h"
#include "engine/store/store.h"

namespace mulbench {

struct RunOptions {
  int jobs = 0;                            // workers for exact points; 0 is one for each core
  Seconds time_limit = kDefaultTimeLimit;  // for each point
  std::filesystem::path keep_directory = {};
  // Called from the runner's threads, one call at a time, once the point is stored.
  std::function<void(size_t position, const PointResult&)> on_point = nullptr;
  std::stop_token stop = {};  // abandons the points in flight, which stay pending
  // What a slow point is doing. Called as on_point is.
  std::function<void(size_t position, const std::string&)> on_progress = nullptr;
  int64_t memory_limit = 0;  // megabytes for each worker; 0 leaves it to the worker
  // What was done about a kept file that the user has edited. Called as on_point is.
  std::function<void(const std::string&)> on_note = nullptr;
};

// Blocks until the points are done or `stop` is requested, filling in run.points and the store as it goes.
// A worker that dies or hangs costs one point. Throws, leaving the rest pending, if no worker starts, a
// launcher drops, or the store cannot be written. Points whose code may not be built stay pending too, and it
// throws once the others are done.
void run_pending_points(Run& run, Store& store, const WorkerFactory& workers, const RunOptions& options);

}  // namespace mulbench
