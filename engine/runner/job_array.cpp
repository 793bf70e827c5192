#include "engine/runner/job_array.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/errors.h"
#include "engine/files.h"
#include "engine/json.h"
#include "engine/run/run_export.h"
#include "engine/run/sharing.h"
#include "engine/runner/batches.h"
#include "engine/support/shell_word.h"

namespace mulbench {
namespace {

namespace fs = std::filesystem;

// Slurm runs a copy of the script, so it cannot find the folder by its own path.
constexpr const char* kScript = R"(#!/bin/sh
#SBATCH --job-name=mulbench
#SBATCH --array=1-{parts}
{exclusive}# Give sbatch what else your site needs, such as --partition, --time or --gres=gpu:1.
# If this folder has moved, submit from inside it.
set -eu
part=part-$SLURM_ARRAY_TASK_ID
grep -qs {uuid} "$part.jsonl" || cd {folder}
exec {worker} <"$part.jsonl" >"results/$part-job-$SLURM_JOB_ID.jsonl"
)";

// Exact points are dealt out in turn, since neighbours cost about the same.
std::vector<std::vector<Batch>> divide(Batches batches, size_t most_parts) {
  const size_t for_exact = batches.timed.empty() ? most_parts : std::max<size_t>(most_parts - 1, 1);
  std::vector<std::vector<Batch>> parts(std::min(for_exact, batches.exact.size()));
  for (size_t index = 0; index < batches.exact.size(); ++index) {
    parts[index % parts.size()].push_back(std::move(batches.exact[index]));
  }
  if (!batches.timed.empty()) {
    parts.resize(std::min(parts.size() + 1, most_parts));
    parts.back().insert(parts.back().end(), batches.timed.begin(), batches.timed.end());
  }
  return parts;
}

void make_empty_folder(const fs::path& folder, const fs::path& results) {
  std::error_code error;
  if (fs::exists(folder, error) && !(fs::is_directory(folder, error) && fs::is_empty(folder, error))) {
    throw InputError(fmt::format("{} is in use. Name a new or empty folder", folder.string()));
  }
  make_folder(results);
}

}  // namespace

JobArray write_job_array(Run run, size_t most_parts, const std::string& worker, const fs::path& folder) {
  run.header.uuid = new_uuid();
  const Batches batches = pending_batches(run);
  const std::vector<std::vector<Batch>> parts = divide(batches, most_parts);
  JobArray array{folder / "job.sbatch", folder / "results", parts.size()};
  make_empty_folder(folder, array.results);

  // With the run among the results, any of the parts can be imported without the others.
  write_file(array.results / "run.jsonl",
             to_line(Json::parse(to_json_document(for_export(run, Source::Included)))) + '\n');
  for (size_t index = 0; index < parts.size(); ++index) {
    // A first request for no points, so that a job that dies in its first point leaves no empty file.
    std::string requests = to_line(planned_request(run, {})) + '\n';
    for (const Batch& batch : parts[index]) {
      requests += to_line(planned_request(run, batch)) + '\n';
    }
    write_file(folder / fmt::format("part-{}.jsonl", index + 1), requests);
  }
  write_file(array.script,
             fmt::format(fmt::runtime(kScript), fmt::arg("parts", parts.size()),
                         fmt::arg("exclusive", batches.timed.empty() ? "" : "#SBATCH --exclusive\n"),
                         fmt::arg("uuid", run.header.uuid),
                         fmt::arg("folder", shell_word(fs::absolute(folder).string())),
                         fmt::arg("worker", shell_word(worker))));
  return array;
}

}  // namespace mulbench
