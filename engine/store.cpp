#include "engine/store.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include "engine/errors.h"
#include "engine/json.h"
#include "engine/store/lock_keeper.h"
#include "engine/store/point_rows.h"
#include "engine/store/schema.h"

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

// A deleted run gives way to the same one imported again.
RunHeader insert_run(SQLite::Database& database, const Run& run) {
  prepare(database, "DELETE FROM runs WHERE uuid = ? AND deleted NOT NULL", run.header.uuid).exec();
  auto added = prepare(
      database,
      "INSERT INTO runs (uuid, created, title, notes, study, seed, sweep, description) "
      "VALUES (?, coalesce(nullif(?, ''), strftime('%Y-%m-%dT%H:%M:%SZ', 'now')), ?, ?, ?, ?, ?, ?) "
      "RETURNING id, uuid, created, title, notes",
      run.header.uuid.empty() ? new_uuid() : run.header.uuid, run.header.created, run.header.title,
      run.header.notes, run.study.id, run.sweep.seed, to_line(encode(run.sweep)), to_line(encode(run.study)));
  added.executeStep();
  return header_in(added);
}

}  // namespace

template <typename Action>
auto Store::locked(Action action) const {
  const std::scoped_lock lock(mutex_);
  try {
    return action();
  } catch (const UsageError&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError(fmt::format("cannot use the database {}: {}", file_.string(), error.what()));
  }
}

Store::Store(std::filesystem::path file) : file_(std::move(file)) {
  locked([this] {
    std::error_code reported_by_sqlite;
    std::filesystem::create_directories(file_.parent_path(), reported_by_sqlite);
    database_ =
        std::make_unique<SQLite::Database>(std::filesystem::absolute(file_).string(),
                                           SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, kBusyMilliseconds);
    set_up_schema(*database_);
  });
}

Store::~Store() {
  if (locks_) {
    locks_->unlock();
  }
}

void Store::keep_locks() {
  locked([this] {
    if (!locks_) {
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
  locked([&] {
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
  return locked([&] {
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    if (!PointWriter(*database_, run_id).finish(position, result)) {
      return false;
    }
    transaction.commit();
    return true;
  });
}

void Store::relabel(const RunHeader& header) {
  locked([&] {
    prepare(*database_, "UPDATE runs SET title = ?, notes = ? WHERE id = ?", header.title, header.notes,
            header.id)
        .exec();
  });
}

void Store::delete_run(int64_t run_id) {
  locked([&] {
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    prepare(*database_, "DELETE FROM runs WHERE julianday('now') - julianday(deleted) > ?", kDaysToRestore)
        .exec();
    prepare(*database_, "UPDATE runs SET deleted = datetime('now') WHERE id = ?", run_id).exec();
    transaction.commit();
  });
}

void Store::restore_run(int64_t run_id) {
  locked([&] {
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

std::optional<int64_t> Store::run_with_uuid(const std::string& uuid) const {
  return locked([&] {
    auto row = prepare(*database_, "SELECT id FROM runs WHERE uuid = ? AND deleted IS NULL", uuid);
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
    return Run{header_in(row), decode<StudyDescription>(json_in(row.getColumn("description"))),
               decode<Sweep>(json_in(row.getColumn("sweep"))), PointReader(*database_, run_id).all()};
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
