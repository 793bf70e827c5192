#include "app/commands/file_options.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace mulbench {

void add_export_options(CLI::App& to, std::string& output, ExportOptions& /*options*/) {
  to.add_option("-o,--output", output, ".csv .json .png .svg or .pdf")->required()->type_name("FILE");
}

void add_import_options(CLI::App& to, std::vector<std::string>& files, ImportOptions& /*options*/) {
  to.add_option("FILES", files)->required();
}

}  // namespace mulbench
