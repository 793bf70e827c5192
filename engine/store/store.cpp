#include "engine/store/store.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include "engine/errors.h"
#include "engine/json.h"
#include "engine/store/connection.h"
#include "engine/store/damage.h"
#include "engine/store/lock_keeper.h"
#include "engine/store/point_rows.h"
#include "engine/store/schema.h"
#include "engine/store/system.h"
#include "engine/sweep/code_reader.h"

namespace mulbench {
namespace {

Json json_in(const SQLite::Column& column) {
  return Json::parse(column.getText());
}

RunHeader header_in(const SQLite::Statement& row) {
  return {row.getColumn("id").getInt64(), row.getColumn("uuid").getString(),
          row.getColumn("created").getString(), row.getColumn("title").getString(),
          row.getColumn("notes").getString()};
}

RunHeader insert_run(SQLite::Database& database, const Run& run) {
  auto added =
      prepare(database,
              "INSERT INTO runs (uuid, created, title, notes, study, seed, sweep, description) "
              "VALUES (?, coalesce(nullif(?, ''), strftime('%Y-%m-%dT%H:%M:%SZ', 'now')), ?, ?, ?, ?, ?, ?) "
              "RETURNING id, uuid, created, title, notes",
              run.header.uuid.empty() ? new_uuid() : run.header.uuid, run.header.created, run.header.title,
              run.header.notes.c_str() /* a zero byte in them would pass for damage */, run.study.id,
              run.sweep.seed, to_line(encode(run.sweep)), to_line(encode(run.study)));
  added.executeStep();
  return header_in(added);
}

// Schema 2 did not record where code came from. It is the user's own if its file is here, with that text.
Sweep sweep_in(const SQLite::Column& column, const StudyDescription& study) {
  auto sweep = decode<Sweep>(json_in(column));
  for (UserCode& code : sweep.code) {
    if (code.hash.empty()) {
      code.imported = read_again(study, code).hash != hash_of(code);
      code.hash = hash_of(code);
      code.path = code.imported ? "" : code.path;
    }
  }
  return sweep;
}

std::string damage_report(const std::string& fault) {
  return fmt::format(
      "it is damaged ({}), so nothing is written to it. `mulbench salvage -o NEW.sqlite` saves the runs that "
      "can be read",
      fault);
}

}  // namespace

template <typename Action>
auto Store::locked(Action action) const {
  const std::scoped_lock lock(mutex_);
  std::string cause;
  try {
    if (!read_only_state_.empty() && read_only_state_ != state_of(file_)) {
      open_for_reading();
    }
    return action();
  } catch (const UsageError&) {
    throw;
  } catch (const SQLite::Exception& error) {
    const bool is_corrupt = error.getErrorCode() == SQLITE_CORRUPT;
    fault_ = is_corrupt ? error.what() : fault_;
    cause = is_corrupt ? damage_report(fault_) : error.what();
  } catch (const std::exception& error) {
    cause = fault_.empty() ? error.what() : damage_report(fault_);
  }
  throw InputError(fmt::format("cannot use the database {}: {}", file_.string(), cause));
}

template <typename Action>
auto Store::changing(Action action) {
  return locked([&] {
    if (!fault_.empty() || !read_only_state_.empty()) {
      throw std::runtime_error("it or its folder is read-only");
    }
    return action();
  });
}

Store::Store(std::filesystem::path file, Check check) : file_(std::move(file)) {
  locked([&] { open(check); });
}

void Store::open(Check check) {
  const bool read_only = is_read_only(file_);
  if (read_only) {
    open_for_reading();
  } else {
    database_ = open_to_write(file_);
  }
  const bool is_new = schema_version(*database_) == 0;
  fault_ = is_new || check == Check::None ? "" : find_damage(*database_, check == Check::Whole);
  if (read_only) {
    return;
  }
  if (!fault_.empty()) {
    // The last connection would copy the log into the file as it closes. An empty log is just removed.
    sqlite3_db_config(database_->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
                      int{has_logged_changes(file_)}, nullptr);
    read_as_upgraded(*database_);
    return;
  }
  choose_journal(*database_, is_new, is_on_network(std::filesystem::canonical(file_).parent_path()));
  upgrade_schema(*database_);
  database_->exec("PRAGMA foreign_keys = ON");
}

void Store::open_for_reading() const {
  read_only_state_ = state_of(file_);
  database_ = open_to_read(file_);
  read_as_upgraded(*database_);
}

std::string Store::damage() const {
  return locked([this] { return fault_.empty() ? "" : damage_report(fault_); });
}

Store::~Store() {
  if (locks_) {
    locks_->unlock();
  }
}

void Store::keep_locks() {
  locked([this] {
    // With a rollback journal, locks are held only within a transaction.
    if (!locks_ && read_only_state_.empty() && has_write_ahead_log(*database_)) {
      database_->exec("SELECT count(*) FROM runs");  // a read makes the shared memory file
      locks_ = std::make_unique<LockKeeper>(sqlite3_db_filename(database_->getHandle(), "main"));
    }
  });
}

void Store::add_run(Run& run) {
  add_runs({&run, 1}, false);
}

void Store::add_finished_runs(std::span<Run> runs) {
  add_runs(runs, true);
}

void Store::add_runs(std::span<Run> runs, bool with_results) {
  changing([&] {
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    std::vector<RunHeader> headers;
    for (const Run& run : runs) {
      PointWriter writer(*database_, headers.emplace_back(insert_run(*database_, run)).id);
      for (size_t position = 0; position < run.points.size(); ++position) {
        writer.add_pending(position, run.points[position].point);
        if (with_results && run.points[position].status != Status::Pending) {
          writer.finish(position, run.points[position]);
        }
      }
    }
    transaction.commit();
    for (size_t i = 0; i < runs.size(); ++i) {
      runs[i].header = headers[i];
    }
  });
}

bool Store::finish_point(int64_t run_id, size_t position, const PointResult& result) {
  return changing([&] {
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    if (!PointWriter(*database_, run_id).finish(position, result)) {
      return false;
    }
    transaction.commit();
    return true;
  });
}

void Store::reopen_failed_points(int64_t run_id) {
  changing([&] {
    prepare(*database_,
            "UPDATE points SET status = 'pending', detail = '', evidence = '{}', environment_id = NULL "
            "WHERE run_id = ? AND status = 'failed'",
            run_id)
        .exec();
  });
}

void Store::replace_sweep(int64_t run_id, const Sweep& sweep) {
  changing([&] {
    prepare(*database_, "UPDATE runs SET sweep = ? WHERE id = ?", to_line(encode(sweep)), run_id).exec();
  });
}

void Store::relabel(const RunHeader& header) {
  changing([&] {
    prepare(*database_, "UPDATE runs SET title = ?, notes = ? WHERE id = ?", header.title, header.notes,
            header.id)
        .exec();
  });
}

void Store::delete_run(int64_t run_id) {
  changing([&] {
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    prepare(*database_, "DELETE FROM runs WHERE julianday('now') - julianday(deleted) > ?", kDaysToRestore)
        .exec();
    prepare(*database_, "UPDATE runs SET deleted = datetime('now') WHERE id = ?", run_id).exec();
    transaction.commit();
  });
}

void Store::restore_run(int64_t run_id) {
  changing([&] {
    if (prepare(*database_, "UPDATE runs SET deleted = NULL WHERE id = ? AND deleted NOT NULL", run_id)
            .exec() == 0) {
      throw UsageError(fmt::format("{} has no deleted run {}", file_.string(), run_id));
    }
  });
}

std::vector<RunSummary> Store::runs(Shelf shelf) const {
  return locked([&] {
    auto rows = prepare(*database_,
                        "SELECT id, uuid, created, title, notes, study, seed FROM runs "
                        "WHERE (deleted NOT NULL) = ? ORDER BY id DESC",
                        int{shelf == Shelf::Deleted});
    auto counts = prepare(*database_, "SELECT status, count(*) FROM points WHERE run_id = ? GROUP BY status");
    std::vector<RunSummary> runs;
    while (rows.executeStep()) {
      RunSummary run{
          header_in(rows), rows.getColumn("study").getString(), rows.getColumn("seed").getInt64(), {}};
      counts.reset();
      counts.bind(1, run.header.id);
      while (counts.executeStep()) {
        run.tally.add(status_named(counts.getColumn(0).getText()), counts.getColumn(1).getInt64());
      }
      runs.push_back(std::move(run));
    }
    return runs;
  });
}

int64_t Store::find_run(const std::string& name) const {
  return locked([&] {
    auto row = prepare(*database_,
                       "SELECT id FROM runs WHERE ?1 IN ('last', uuid, CAST(id AS TEXT)) AND deleted IS NULL "
                       "ORDER BY id DESC",
                       name);
    if (!row.executeStep()) {
      throw UsageError(name == "last" ? fmt::format("{} holds no runs yet", file_.string())
                                      : fmt::format("{} has no run '{:.80}'. Give 'last', or an id from "
                                                    "`mulbench runs`",
                                                    file_.string(), name));
    }
    return row.getColumn(0).getInt64();
  });
}

std::optional<int64_t> Store::run_with_uuid(const std::string& uuid, Shelf shelf) const {
  return locked([&] {
    auto row = prepare(*database_, "SELECT id FROM runs WHERE uuid = ? AND (deleted NOT NULL) = ?", uuid,
                       int{shelf == Shelf::Deleted});
    return row.executeStep() ? std::optional(row.getColumn(0).getInt64()) : std::nullopt;
  });
}

Run Store::load_run(int64_t run_id) const {
  return locked([&] {
    // The row stays open, so that all is read from one snapshot.
    auto row = prepare(*database_, "SELECT * FROM runs WHERE id = ?", run_id);
    if (!row.executeStep()) {
      throw UsageError(fmt::format("{} has no run {}", file_.string(), run_id));
    }
    auto study = decode<StudyDescription>(json_in(row.getColumn("description")));
    Sweep sweep = sweep_in(row.getColumn("sweep"), study);
    return Run{header_in(row), std::move(study), std::move(sweep), PointReader(*database_, run_id).all()};
  });
}

std::vector<PointResult> Store::load_points(int64_t run_id, std::span<const Point> wanted) const {
  return locked([&] {
    PointReader reader(*database_, run_id);
    std::vector<PointResult> found;
    for (const Point& point : wanted) {
      if (std::optional<PointResult> result = reader.find(point)) {
        found.push_back(std::move(*result));
      }
    }
    return found;
  });
}

}  // namespace mulbench
