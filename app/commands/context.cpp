#include "app/commands/context.h"

#include <fmt/core.h>

#include <QStandardPaths>

#include "engine/chart/fair_terms.h"
#include "engine/errors.h"
#include "engine/run/run_export.h"
#include "engine/run/sharing.h"
#include "engine/sweep/code_reader.h"

namespace mulbench {

Context::Context(Options parsed, Graphics supplied)
    : options(std::move(parsed)), graphics(std::move(supplied)), workers(workers_of(options.launcher)) {}

Store& Context::store(Check check) {
  if (!store_) {
    if (!store_.emplace(database_file(), check).damage().empty() && check != Check::Whole) {
      fmt::print(stderr, "Warning: the database {} is damaged, and what it shows may be incomplete.\n",
                 database_file().string());
    }
  }
  return *store_;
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

Run Context::named_run(const std::string& name) {
  if (!std::filesystem::exists(database_file())) {
    throw InputError("there are no runs yet: " + database_file().string() + " does not exist");
  }
  Run run = store().load_run(store().find_run(name));
  for (UserCode& code : run.sweep.code) {
    code.trusted = options.trust_code;
  }
  return run;
}

Run Context::exported(Run run) const {
  return for_export(std::move(run), options.with_source ? Source::Included : Source::Withheld);
}

std::vector<std::filesystem::path> Context::inputs(const Sweep& sweep) const {
  std::vector<std::filesystem::path> files = files_of(sweep.code);
  files.push_back(database_file());
  if (names_a_file(options.subject)) {
    files.emplace_back(options.subject);
  }
  return files;
}

void Context::print(const Table& table) const {
  write_output(prints_for_people()       ? to_text(table)
               : options.format == "csv" ? to_csv(table)
                                         : to_json_rows(table));
}

void Context::print(Run run) const {
  if (prints_for_people()) {
    print(wide_table(run, options.all_metrics));
    print_notes(terms_of(run));
  } else {
    run = exported(std::move(run));
    write_output(options.format == "json" ? to_json_document(run) : to_csv(long_table(run)));
  }
}

bool names_a_file(const std::string& subject) {
  return subject.find_first_of("./\\") != std::string::npos;
}

void print_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) {
    fmt::print(stderr, "{}\n", note);
  }
}

void write_output(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw InputError("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

}  // namespace mulbench
