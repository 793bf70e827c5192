#include <algorithm>

#include "app/commands/commands.h"
#include "engine/import/importer.h"

namespace mulbench {

ExitStatus import_command(Context& context) {
  std::vector<ImportFile> files;
  files.reserve(context.options.arguments.size());
  for (const std::string& name : context.options.arguments) {
    files.emplace_back(context.options.reading).path = name;
  }
  const auto catalog = [&]() -> const Catalog& { return context.catalog(); };
  const auto [imported, notes] = import_files(files, context.store(), {catalog});
  print_notes(notes);
  Table table{{"run", "study", "added", "points", "title"}};
  ExitStatus status = kSuccess;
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
