#pragma once

#include <filesystem>

#include "engine/client/worker_client.h"

namespace mulbench {

// Starts `program` as a child process for each worker. Its standard error is passed on to ours.
WorkerFactory local_workers(const std::filesystem::path& program);

}  // namespace mulbench
