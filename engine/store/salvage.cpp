#include "engine/store/salvage.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/errors.h"
#include "engine/files.h"
#include "engine/store/connection.h"
#include "engine/store/damage.h"
#include "engine/store/schema.h"
#include "engine/store/store.h"
#include "engine/tool.h"

namespace mulbench {

std::vector<std::string> salvage(const std::filesystem::path& damaged, const std::filesystem::path& saved) {
  check_may_write(saved, {&damaged, 1});
  if (std::error_code missing; std::filesystem::exists(saved, missing)) {
    throw InputError(fmt::format("{} exists. Name a new file", saved.string()));
  }
  // The rows go to a draft first, so that only runs which load as a whole reach the new file.
  const ScratchDirectory folder;
  try {
    const std::unique_ptr<SQLite::Database> rows = open_to_write(folder.path() / "draft");
    upgrade_schema(*rows);
    copy_readable_rows(*open_to_read(damaged), *rows);
  } catch (const std::exception& error) {
    throw InputError(fmt::format("nothing in {} can be read: {}", damaged.string(), error.what()));
  }
  const Store draft(folder.path() / "draft", Check::None);
  std::optional<Store> store;
  std::vector<std::string> report;
  for (const Shelf shelf : {Shelf::Kept, Shelf::Deleted}) {
    std::vector<RunSummary> runs = draft.runs(shelf);
    std::ranges::reverse(runs);
    for (const RunSummary& summary : runs) {
      Run run;
      try {
        run = draft.load_run(summary.header.id);
      } catch (const InputError&) {
        report.push_back(fmt::format("Run {} cannot be read.", summary.header.id));
        continue;
      }
      (store ? *store : store.emplace(saved)).add_finished_runs({&run, 1});
      if (shelf == Shelf::Deleted) {
        store->delete_run(run.header.id);
      }
      report.push_back(fmt::format("Run {} is saved as run {}: {}.", summary.header.id, run.header.id,
                                   run.tally().to_string()));
    }
  }
  if (!store) {
    throw InputError(fmt::format("no run in {} can be read", damaged.string()));
  }
  report.push_back(fmt::format(
      "Wrote {}. A point that lost its result is pending, and one that was lost whole is left out.",
      saved.string()));
  return report;
}

}  // namespace mulbench
