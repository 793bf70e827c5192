#include "app/commands/file_options.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace mulbench {

void add_export_options(CLI::App& to, std::string& output, ExportOptions& /*options*/) {
  to.add_option("-o,--output", output,
                "Data: .csv .json. Tables: .md .tex .bib. Charts: .png .svg .pdf. Report: .html")
      ->required()
      ->type_name("FILE");
}

void add_import_options(CLI::App& to, std::vector<std::string>& files, ImportOptions& options) {
  to.description("Store a table of numbers, a run exported as CSV or JSON, or a worker's replies to a plan");
  to.add_option("FILES", files,
                "A table has the columns study, any axes, metric, value, and may have unit and source")
      ->required();
  to.add_option("--decimal", options.decimal,
                "The decimal mark, where a table leaves it in doubt: point or comma")
      ->type_name("MARK")
      ->transform([](const std::string& mark) -> std::string {
        if (mark == "point" || mark == ".") {
          return "point";
        }
        if (mark == "comma" || mark == ",") {
          return "comma";
        }
        throw CLI::ValidationError("it takes point or comma");
      });
  to.add_option("--encoding", options.encoding,
                "The code page of a file that is not Unicode: windows-1252, cp949 ...")
      ->type_name("NAME");
}

}  // namespace mulbench
