// The commands on stored runs: runs and show.
#include <algorithm>

#include <fmt/format.h>

#include "app/commands/commands.h"

namespace mulbench {
namespace {

// Each fact of the environment, where all points agree on it. The JSON has every point's own.
std::string heading_of(const Run& run) {
  std::string text = fmt::format("Run {} of {}, {}: {}\nStarted {}, seed {}, {}\n", run.header.id,
                                 run.study.id, run.header.uuid, run.header.title, run.header.created,
                                 run.sweep.seed, run.tally().to_string());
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
  Table table{
      {"run", "study", "created", "seed", "points", "ok", "skipped", "wrong", "failed", "pending", "title"}};
  if (std::filesystem::exists(context.database_file())) {
    for (const auto& [header, study, seed, tally] : context.store().runs()) {
      table.rows.push_back({header.id, study, header.created, seed, tally.total(), tally.ok, tally.skipped,
                            tally.wrong, tally.failed, tally.pending, header.title});
    }
  }
  context.print(table);
  return kSuccess;
}

ExitStatus show_command(Context& context) {
  const Run run = context.named_run();
  if (context.prints_for_people()) {
    write_output(heading_of(run));
  }
  context.print(run);
  return kSuccess;
}

}  // namespace mulbench
