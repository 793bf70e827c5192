// Takes a run to a worker that is not our child, and brings results home: a worker's, an export's or a
// table's.
#pragma once

#include <span>

#include "engine/import/request.h"
#include "engine/store/store.h"

namespace mulbench {

// JSON Lines for mulbench-worker. The first request carries the planned run, and each of the others a batch
// of its points; the worker returns each request's `tag`. The run gets a new UUID, and is not stored.
std::string to_plan(Run run);

struct ImportedRun {
  int64_t id = 0;
  int64_t added = 0;  // results that the store did not have
};

struct Imported {
  std::vector<ImportedRun> runs = {};
  std::vector<std::string> notes = {};  // on how the tables were read
};

// Reads workers' replies to plans, runs that were exported as JSON, and tables. A run or a result that the
// store has already is left as it is, and a deleted run is restored. Throws InputError or Ambiguity, naming
// the file and the line, before anything is stored.
Imported import_files(std::span<const ImportFile> files, Store& store, const ImportServices& services);

// The one run in a file that `export` wrote as JSON. Throws InputError, naming the file.
Run read_exported_run(const std::filesystem::path& file);

}  // namespace mulbench
