// The commands on stored runs: runs, show, label, delete, restore and salvage.
#include <algorithm>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/lab/run_search.h"
#include "engine/errors.h"
#include "engine/store/salvage.h"

namespace mulbench {
namespace {

// Each fact of the environment, where all points agree on it. The JSON has every point's own.
std::string heading_of(const Run& run) {
  std::string text = fmt::format("Run {} of {}, {}: {}\nStarted {}, seed {}, {}\n", run.header.id,
                                 run.study.id, run.header.uuid, run.header.title, run.header.created,
                                 run.sweep.seed, run.tally().to_string());
  text += run.header.notes.empty() ? "" : run.header.notes + '\n';
  std::map<std::string, std::set<std::string>> facts;
  for (const PointResult& result : run.points) {
    for (const auto& [name, value] : result.environment) {
      facts[name].insert(value);
    }
  }
  for (const auto& [name, values] : facts) {
    text +=
        fmt::format("  {:<10} {}\n", name, values.size() == 1 ? *values.begin() : "differs between points");
  }
  return text + '\n';
}

}  // namespace

ExitStatus runs_command(Context& context) {
  Table table{{"run", "study", "created", "seed", "points", "ok", "skipped", "wrong", "failed", "pending",
               "title", "notes"}};
  if (std::filesystem::exists(context.database_file())) {
    const std::string words = fmt::format("{}", fmt::join(context.options.arguments, " "));
    for (const RunSummary& run :
         context.store().runs(context.options.deleted ? Shelf::Deleted : Shelf::Kept)) {
      if (const auto& [header, study, seed, tally] = run; matches_search(run, words)) {
        table.rows.push_back({header.id, study, header.created, seed, tally.total(), tally.ok, tally.skipped,
                              tally.wrong, tally.failed, tally.pending, header.title, header.notes});
      }
    }
  }
  context.print(table);
  return kSuccess;
}

ExitStatus show_command(Context& context) {
  Run run = context.named_run();
  if (context.prints_for_people()) {
    write_output(heading_of(run));
  }
  context.print(std::move(run));
  return kSuccess;
}

ExitStatus label_command(Context& context) {
  const Options& options = context.options;
  if (!options.name && !options.notes) {
    throw UsageError("label needs --name, --notes or both");
  }
  if (options.name == "") {
    throw UsageError("--name: the name is empty");
  }
  RunHeader header = context.named_run().header;
  header.title = options.name.value_or(header.title);
  header.notes = options.notes.value_or(header.notes);
  context.store().relabel(header);
  return kSuccess;
}

ExitStatus delete_command(Context& context) {
  const int64_t run_id = context.named_run().header.id;
  context.store().delete_run(run_id);
  fmt::print(stderr, "Deleted run {0}. `mulbench restore {0}` brings it back within {1} days.\n", run_id,
             kDaysToRestore);
  return kSuccess;
}

ExitStatus restore_command(Context& context) {
  if (std::filesystem::exists(context.database_file())) {
    for (const RunSummary& run : context.store().runs(Shelf::Deleted)) {
      if (std::to_string(run.header.id) == context.options.subject) {
        context.store().restore_run(run.header.id);
        fmt::print(stderr, "Restored run {}.\n", run.header.id);
        return kSuccess;
      }
    }
  }
  throw UsageError(fmt::format("there is no deleted run '{:.80}'. Give an id from `mulbench runs --deleted`",
                               context.options.subject));
}

ExitStatus salvage_command(Context& context) {
  print_notes(salvage(context.database_file(), context.options.output));
  return kSuccess;
}

}  // namespace mulbench
