// Divides a run's pending points into `measure` requests.
#pragma once

#include <filesystem>

#include <nlohmann/json_fwd.hpp>

#include "engine/run/run.h"

namespace mulbench {

using Batch = std::vector<size_t>;  // positions of the points that one request measures

struct Batches {
  std::vector<Batch> exact;  // one point each
  std::vector<Batch> timed;  // points that differ only in strategy, to be interleaved
};

Batches pending_batches(const Run& run);

// With a `keep_directory`, each point gets a subfolder named after its values.
nlohmann::json measure_request(const Run& run, const Batch& batch,
                               const std::filesystem::path& keep_directory = {});

// The same for a plan, with a tag by which `import` finds the run and the points.
nlohmann::json planned_request(const Run& run, const Batch& batch);

// The results in a worker's reply, one for each of `count` points. Throws std::runtime_error otherwise.
std::vector<PointResult> results_in(const nlohmann::json& reply, size_t count);

}  // namespace mulbench
