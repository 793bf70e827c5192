// An Arduino sketch that measures one point on a real board.
#pragma once

#include <filesystem>

#include "engine/client/worker_client.h"
#include "engine/sweep/sweep.h"

namespace mulbench {

struct WrittenSketch {
  std::filesystem::path file;      // the .ino, which is named after the folder
  std::vector<std::string> notes;  // on the files that the user had edited
};

// The sweep supplies the study, the seed and the user's code, so a run's sweep serves for any of its points.
// The folder is new, empty or an earlier sketch. Throws InputError with the cause, also if the study has no
// sketches.
WrittenSketch write_sketch(const WorkerFactory& workers, const Sweep& sweep, const Point& point,
                           const std::filesystem::path& folder);

}  // namespace mulbench
