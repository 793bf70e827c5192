// An Arduino sketch that measures one point on a real board.
#pragma once

#include <filesystem>

#include "engine/sweep.h"
#include "engine/worker_client.h"

namespace mulbench {

// The sweep supplies the study, the seed and the user's code, so a run's sweep serves for any of its points.
// The folder is new, empty or an earlier sketch. Returns the .ino file, which is named after it. Throws
// InputError with the cause, also if the study has no sketches.
std::filesystem::path write_sketch(const WorkerFactory& workers, const Sweep& sweep, const Point& point,
                                   const std::filesystem::path& folder);

}  // namespace mulbench
