// A plan in parts, for a Slurm job array.
#pragma once

#include <filesystem>

#include "engine/run/run.h"

namespace mulbench {

struct JobArray {
  std::filesystem::path script;   // for sbatch
  std::filesystem::path results;  // the folder whose files `import` takes
  size_t parts = 0;
};

// Fills a new or empty folder with at most `most_parts` parts. All timed points go in the last, so that one
// machine times them. `worker` is mulbench-worker's path on the nodes. Throws InputError with the cause.
JobArray write_job_array(Run run, size_t most_parts, const std::string& worker,
                         const std::filesystem::path& folder);

}  // namespace mulbench
