// Runs and their results, in one SQLite file.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "engine/run/run.h"

namespace SQLite {  // NOLINT(readability-identifier-naming): the library's name
class Database;
}

namespace mulbench {

class LockKeeper;

struct RunSummary {
  RunHeader header;
  std::string study;
  int64_t seed = 0;
  Tally tally;
};

enum class Shelf : uint8_t { Kept, Deleted };

// How much of the file is searched for damage as it is opened. None is for a second connection to one that
// was.
enum class Check : uint8_t { None, Quick, Whole };

// A deleted run is erased by the first deletion after this long.
inline constexpr int kDaysToRestore = 30;

// Safe to share between threads, and with other processes. Errors are InputError and name the file.
class Store {
 public:
  // Creates the file and its folder if need be. A file that is not ours, or is newer, is left untouched.
  // One that is read-only or damaged is opened for reading, and refuses every change.
  explicit Store(std::filesystem::path file, Check check = Check::Quick);
  ~Store();
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  // For a process whose other code may open the file. No other Store of it may outlive this one.
  void keep_locks();

  // Stores a run with all its points pending. Gives it its id, and a UUID and a time unless it has them.
  void add_run(Run& run);
  // The same with the results that they hold, all in one transaction.
  void add_finished_runs(std::span<Run> runs);
  // One transaction. Returns false, changing nothing, if the point has a result already.
  bool finish_point(int64_t run_id, size_t position, const PointResult& result);

  // Makes its failed points pending again.
  void reopen_failed_points(int64_t run_id);
  // For a run that was imported without its source, and now has it.
  void replace_sweep(int64_t run_id, const Sweep& sweep);

  // Saves the header's title and notes.
  void relabel(const RunHeader& header);
  void delete_run(int64_t run_id);
  // Throws UsageError unless the run is among the deleted ones.
  void restore_run(int64_t run_id);

  [[nodiscard]] std::vector<RunSummary> runs(Shelf shelf = Shelf::Kept) const;  // newest first
  // `name` is an id, a UUID or "last". Throws UsageError if there is no such run.
  [[nodiscard]] int64_t find_run(const std::string& name) const;
  [[nodiscard]] std::optional<int64_t> run_with_uuid(const std::string& uuid,
                                                     Shelf shelf = Shelf::Kept) const;
  [[nodiscard]] Run load_run(int64_t run_id) const;
  // Those of the points that the run has, without reading the rest.
  [[nodiscard]] std::vector<PointResult> load_points(int64_t run_id, std::span<const Point> wanted) const;
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  // What is wrong with the file and what to do about it, or an empty string.
  [[nodiscard]] std::string damage() const;

 private:
  void open(Check check);
  void open_for_reading() const;
  template <typename Action>
  auto locked(Action action) const;
  template <typename Action>
  auto changing(Action action);
  void add_runs(std::span<Run> runs, bool with_results);

  std::filesystem::path file_;
  std::unique_ptr<LockKeeper> locks_;  // outlives the connection
  mutable std::unique_ptr<SQLite::Database> database_;
  mutable std::string read_only_state_;  // of the file, when a connection that only reads was opened
  mutable std::string fault_;            // the first sign of damage
  mutable std::mutex mutex_;
};

}  // namespace mulbench
