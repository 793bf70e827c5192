#include <algorithm>

#include "app/commands/commands.h"
#include "engine/transfer.h"

namespace mulbench {

ExitStatus import_command(Context& context) {
  const std::vector<std::filesystem::path> files(context.options.arguments.begin(),
                                                 context.options.arguments.end());
  Table table{{"run", "study", "added", "points", "title"}};
  ExitStatus status = kSuccess;
  const std::vector<ImportedRun> imported = import_files(files, context.store());
  for (const auto& [header, study, seed, tally] : context.store().runs()) {
    if (const auto found = std::ranges::find(imported, header.id, &ImportedRun::id);
        found != imported.end()) {
      table.rows.push_back({header.id, study, found->added, tally.to_string(), header.title});
      status = tally.wrong + tally.failed > 0 ? kFailure : status;
    }
  }
  context.print(table);
  return status;
}

}  // namespace mulbench
