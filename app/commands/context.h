// The parsed command line, and the things that commands open only if they need them.
#pragma once

#include "app/commands/chart_options.h"
#include "app/commands/file_options.h"
#include "app/workers/launcher.h"
#include "engine/support/table.h"

namespace mulbench {

using ExitStatus = int;
inline constexpr ExitStatus kSuccess = 0;
inline constexpr ExitStatus kFailure = 1;
inline constexpr ExitStatus kBadUsage = 2;
inline constexpr ExitStatus kInterrupted = 130;  // as shells report Ctrl-C

struct Options {
  std::string database;
  std::string format = "table";
  std::string subject;  // the study, the sweep file or the run
  std::vector<std::string> arguments;
  std::string paper;
  bool all_metrics = false;

  std::string second_run;
  std::vector<std::string> metrics;
  std::vector<std::string> fail_on;
  double threshold = 0;
  std::optional<std::string> name;
  std::optional<std::string> notes;
  bool deleted = false;

  std::optional<int64_t> seed;
  int64_t inputs = 0;
  int64_t leak_test = 0;
  int jobs = 0;
  double time_limit = kDefaultTimeLimit.count();
  int64_t memory_limit = 0;
  Launcher launcher;
  size_t parts = 0;
  std::string keep_directory;
  std::vector<std::string> kernels;
  std::vector<std::string> symbols;
  CodeOptions code;  // with paths from the working folder
  bool trust_code = false;
  bool retry = false;
  bool with_source = false;

  std::string output;
  ChartOptions chart;
  ImportFile reading;  // the settings for every file that is read

  std::string chapter;
  std::vector<std::string> sides;
  std::vector<std::string> operands;
  std::string base;
  int students = 0;
  bool dark_lesson = false;
};

class Context {
 public:
  Context(Options parsed, Graphics supplied);

  Store& store(Check check = Check::Quick);
  // If the command line names a study, of that study alone.
  const Catalog& catalog();
  [[nodiscard]] std::filesystem::path database_file() const;
  // The stored run that the command line names.
  Run named_run() { return named_run(options.subject); }
  Run named_run(const std::string& name);

  // The run as it may be shown to others.
  [[nodiscard]] Run exported(Run run) const;
  // The database, and whatever else the command has read.
  [[nodiscard]] std::vector<std::filesystem::path> inputs(const Sweep& sweep = {}) const;

  // To standard output, in the chosen format.
  void print(const Table& table) const;
  void print(Run run) const;
  [[nodiscard]] bool prints_for_people() const { return options.format == "table"; }

  const Options options;
  const Graphics graphics;
  const WorkerFactory workers;

 private:
  std::optional<Store> store_;
  std::optional<Catalog> catalog_;
};

// A study's name has no dot or slash.
bool names_a_file(const std::string& subject);

// Each as a line on standard error.
void print_notes(const std::vector<std::string>& notes);

// Throws InputError if standard output cannot take the text.
void write_output(const std::string& text);

}  // namespace mulbench
