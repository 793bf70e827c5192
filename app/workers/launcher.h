// Workers that an existing engine starts, such as `srun --ntasks=1 --unbuffered` or `ssh gpubox`.
#pragma once

#include <vector>

#include "engine/client/worker_client.h"

namespace mulbench {

struct Launcher {
  std::string command = {};  // empty for none
  std::string worker = {};   // mulbench-worker's path where it runs; empty for the same as here
  double wait_limit = 3600;  // seconds for a worker to start, which may be spent in a queue

  [[nodiscard]] std::string worker_path() const;
};

// Splits at spaces, which quotes and backslashes protect. Nothing is expanded. Throws UsageError.
std::vector<std::string> split_command(const std::string& command);

// Runs the command with the worker's path as one more argument. The workers throw LauncherLost if it fails,
// or once `stop` is requested. With no command they are local. Throws as split_command() does.
WorkerFactory workers_of(const Launcher& launcher, const std::stop_token& stop = {});

// Null if the workers are local.
const Launcher* launcher_of(const WorkerFactory& workers);

// For work whose files must be on this machine, or that is not worth a place in a queue.
WorkerFactory without_launcher(const WorkerFactory& workers);

}  // namespace mulbench
