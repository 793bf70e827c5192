#include "engine/store/schema.h"

#include <array>

#include <fmt/core.h>

namespace mulbench {
namespace {

constexpr int kApplicationId = 0x6d756c62;  // "mulb"

// A run's points are all inserted when it starts, so resuming never depends on how a sweep expands.
// Columns that hold JSON are as engine/json.h writes them.
constexpr const char* kFirstTables = R"sql(
  CREATE TABLE runs (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid        TEXT NOT NULL UNIQUE,
    created     TEXT NOT NULL,
    title       TEXT NOT NULL,
    study       TEXT NOT NULL,
    seed        INTEGER NOT NULL,
    sweep       TEXT NOT NULL,
    description TEXT NOT NULL);
  CREATE TABLE environments (
    id    INTEGER PRIMARY KEY,
    facts TEXT NOT NULL UNIQUE);
  CREATE TABLE points (
    id             INTEGER PRIMARY KEY,
    run_id         INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    position       INTEGER NOT NULL,
    point          TEXT NOT NULL,
    status         TEXT NOT NULL DEFAULT 'pending',
    detail         TEXT NOT NULL DEFAULT '',
    evidence       TEXT NOT NULL DEFAULT '{}',
    environment_id INTEGER REFERENCES environments,
    UNIQUE (run_id, position),
    UNIQUE (run_id, point));
  CREATE INDEX points_by_status ON points (run_id, status);
  CREATE TABLE measurements (
    point_id  INTEGER NOT NULL REFERENCES points ON DELETE CASCADE,
    position  INTEGER NOT NULL,
    metric    TEXT NOT NULL,
    value     REAL NOT NULL,
    origin    TEXT NOT NULL,
    ci_low    REAL,
    ci_high   REAL,
    samples   TEXT NOT NULL,
    discarded TEXT NOT NULL,
    PRIMARY KEY (point_id, position));
)sql";

// `deleted` is when, or null. A deleted run stays for a while, so that it can be restored.
constexpr const char* kNotesAndDeletion = R"sql(
  ALTER TABLE runs ADD COLUMN notes TEXT NOT NULL DEFAULT '';
  ALTER TABLE runs ADD COLUMN deleted TEXT;
)sql";

// Step n takes a database from version n to n + 1. A released step never changes.
constexpr std::array kSteps{kFirstTables, kNotesAndDeletion};
constexpr int kSchemaVersion = kSteps.size();

}  // namespace

int schema_version(SQLite::Database& database) {
  auto marks = prepare(database,
                       "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
                       "FROM pragma_application_id, pragma_user_version");
  marks.executeStep();
  const bool empty = marks.getColumn(0).getInt() == 0 && marks.getColumn(2).getInt() == 0;
  if (!empty && marks.getColumn(0).getInt() != kApplicationId) {
    throw std::runtime_error("it belongs to another program");
  }
  if (!empty && marks.getColumn(1).getInt() > kSchemaVersion) {
    throw std::runtime_error("a newer mulbench wrote it. Upgrade, or choose another file with --db");
  }
  return empty ? 0 : marks.getColumn(1).getInt();
}

void upgrade_schema(SQLite::Database& database) {
  if (schema_version(database) == kSchemaVersion) {
    return;
  }
  SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
  // Read again under the lock: another process may have been quicker.
  for (int version = schema_version(database); version < kSchemaVersion; ++version) {
    database.exec(kSteps.at(version));
  }
  database.exec(
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, kSchemaVersion));
  transaction.commit();
}

void read_as_upgraded(SQLite::Database& database) {
  if (schema_version(database) == 1) {
    database.exec("CREATE TEMP VIEW runs AS SELECT *, '' AS notes, NULL AS deleted FROM main.runs");
  }
}

}  // namespace mulbench
