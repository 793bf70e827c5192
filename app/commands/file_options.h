// The options of `export` and `import`, apart from those for charts.
#pragma once

#include <string>
#include <vector>

#include "app/commands/parser_fwd.h"

namespace mulbench {

struct ExportOptions {};

// Empty unless given.
struct ImportOptions {
  std::string decimal;
  std::string encoding;
};

void add_export_options(CLI::App& to, std::string& output, ExportOptions& options);
void add_import_options(CLI::App& to, std::vector<std::string>& files, ImportOptions& options);

}  // namespace mulbench
