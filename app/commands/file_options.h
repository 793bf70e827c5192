// The options that say how to read a file.
#pragma once

#include "app/commands/parser_fwd.h"
#include "engine/import/request.h"

namespace mulbench {

void add_encoding_option(CLI::App& to, ImportFile& settings);
void add_import_options(CLI::App& to, std::vector<std::string>& files, ImportFile& settings);

}  // namespace mulbench
