#include "app/commands/file_options.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace mulbench {

void add_encoding_option(CLI::App& to, ImportFile& settings) {
  to.add_option("--encoding", settings.encoding,
                "Of a file that is not UTF-8 and has no byte-order mark: windows-1252, cp949, utf-16le ...")
      ->type_name("NAME")
      ->check([](const std::string& name) { return name.empty() ? "it is empty" : ""; });
}

void add_import_options(CLI::App& to, std::vector<std::string>& files, ImportFile& settings) {
  to.description("Store a table of numbers, a run exported as CSV or JSON, or a worker's replies to a plan");
  to.add_option("FILES", files,
                "A table has the columns study, any axes, metric, value, and may have unit and source")
      ->required();
  to.add_option("--decimal", settings.decimal,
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
  add_encoding_option(to, settings);
  to.add_option("--study", settings.study, "For a table that has no such column")->type_name("STUDY");
  to.add_option("--metric", settings.metric, "Likewise, as for one with a column for each size")
      ->type_name("NAME");
  to.add_option("--unit", settings.unit, "Likewise, for the unit of its values: ms, kcycles ...")
      ->type_name("UNIT");
}

}  // namespace mulbench
