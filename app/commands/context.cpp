#include "app/commands/context.h"

#include <QStandardPaths>

#include "engine/errors.h"
#include "engine/run_export.h"

namespace mulbench {

Context::Context(Options parsed, Graphics supplied)
    : options(std::move(parsed)), graphics(std::move(supplied)), workers(workers_of(options.launcher)) {}

Store& Context::store() {
  return store_ ? *store_ : store_.emplace(database_file());
}

const Catalog& Context::catalog() {
  return catalog_ ? *catalog_ : catalog_.emplace(load_catalog(workers, options.subject));
}

std::filesystem::path Context::database_file() const {
  if (!options.database.empty()) {
    return options.database;
  }
  const std::filesystem::path data =
      QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString();
  return data / "mulbench" / "results.sqlite";
}

Run Context::named_run() {
  if (!std::filesystem::exists(database_file())) {
    throw InputError("there are no runs yet: " + database_file().string() + " does not exist");
  }
  return store().load_run(store().find_run(options.subject));
}

void Context::print(const Table& table) const {
  write_output(prints_for_people()       ? to_text(table)
               : options.format == "csv" ? to_csv(table)
                                         : to_json_rows(table));
}

void Context::print(const Run& run) const {
  if (options.format == "json") {
    write_output(to_json_document(run));
  } else {
    print(prints_for_people() ? wide_table(run, options.all_metrics) : long_table(run));
  }
}

void write_output(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw InputError("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

}  // namespace mulbench
