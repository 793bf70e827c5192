#include "engine/store/damage.h"

#include <utility>
#include <vector>

#include <fmt/format.h>
#include <sqlite3.h>

namespace mulbench {
namespace {

// SQLite checks the structure of its pages. The last page of a long row has none, so the rows' text is
// checked too.
constexpr const char* kBadRun =
    "SELECT 'run ' || id FROM runs WHERE NOT (json_valid(sweep) AND json_valid(description))";
constexpr const char* kBadEnvironment =
    "SELECT 'an environment' FROM environments WHERE NOT json_valid(facts)";
constexpr const char* kBadPoint =
    "SELECT 'a point of run ' || run_id FROM (SELECT * FROM points ORDER BY id DESC LIMIT ?1) "
    "WHERE NOT json_valid(evidence) OR (environment_id NOT NULL AND environment_id NOT IN (SELECT id FROM "
    "environments))";
constexpr const char* kBadMeasurement =
    "SELECT 'a measurement' FROM (SELECT discarded FROM measurements ORDER BY rowid DESC LIMIT ?1) WHERE "
    "discarded NOT LIKE '[%]'";
constexpr const char* kBadNotes =
    "SELECT 'the notes of run ' || id FROM runs WHERE substr(CAST(notes AS BLOB), -1) = x'00'";
constexpr int kNewestRows = 10'000;

std::string first_fault(SQLite::Database& database, bool whole) {
  for (const std::string part :
       whole ? std::vector{"1"} : std::vector{"sqlite_schema", "runs", "environments"}) {
    const std::string verdict = database.execAndGet("PRAGMA integrity_check(" + part + ")").getString();
    if (verdict != "ok") {
      return verdict.substr(verdict.starts_with("***") ? verdict.find('\n') + 1 : 0, 200);
    }
  }
  const bool has_notes = database.execAndGet("PRAGMA user_version").getInt() > 1;
  for (const char* query :
       {kBadRun, kBadEnvironment, kBadPoint, kBadMeasurement, has_notes ? kBadNotes : kBadRun}) {
    SQLite::Statement rows(database, query);
    if (rows.getBindParameterCount() > 0) {
      rows.bind(1, whole ? -1 : kNewestRows);
    }
    if (rows.executeStep()) {
      return rows.getColumn(0).getString() + " cannot be read";
    }
  }
  return {};
}

// The rowids on each side of the rows that were lost.
using Gaps = std::vector<int64_t>;

Gaps copy_table(SQLite::Database& from, SQLite::Database& to, const std::string& table) {
  SQLite::Statement rows(from, "SELECT rowid, * FROM " + table + " WHERE rowid >= ? ORDER BY rowid");
  std::vector<std::string> names{"rowid"};
  for (int column = 1; column < rows.getColumnCount(); ++column) {
    names.emplace_back(rows.getColumnName(column));
  }
  const std::string sql = fmt::format("INSERT OR IGNORE INTO {} ({}) VALUES ({})", table,
                                      fmt::join(names, ","), fmt::join(std::vector(names.size(), '?'), ","));
  SQLite::Statement insert(to, sql);
  Gaps gaps;
  // Past a bad page it tries each rowid in turn, and after many of those takes longer and longer steps.
  constexpr int64_t kSingleSteps = 10'000;
  constexpr int64_t kLastRowid = int64_t{1} << 40U;
  for (int64_t last = 0, skipped = 0; last + skipped < kLastRowid; skipped += 1 + skipped / kSingleSteps) {
    rows.tryReset();
    rows.bind(1, last + skipped + 1);
    int status = 0;
    while ((status = rows.tryExecuteStep()) == SQLITE_ROW && rows.getColumn(0).getInt64() > last) {
      last = rows.getColumn(0).getInt64();
      if (std::exchange(skipped, 0) > 0) {
        gaps.push_back(last);
      }
      for (int column = 0; column < rows.getColumnCount(); ++column) {
        const SQLite::Column value = rows.getColumn(column);
        value.isNull()      ? insert.bind(column + 1)
        : value.isInteger() ? insert.bind(column + 1, value.getInt64())
        : value.isFloat()   ? insert.bind(column + 1, value.getDouble())
                            : insert.bind(column + 1, value.getString());
      }
      insert.tryExecuteStep();
      insert.tryReset();
    }
    if (status == SQLITE_DONE) {
      break;
    }
    if (skipped == 0) {
      gaps.push_back(last);
    }
  }
  return gaps;
}

}  // namespace

std::string find_damage(SQLite::Database& database, bool whole) {
  try {
    const int64_t bytes =
        database.execAndGet("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
            .getInt64();
    return first_fault(database, whole || bytes <= kMostBytesCheckedAtStart);
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() != SQLITE_CORRUPT) {
      throw;
    }
    return error.what();
  }
}

void copy_readable_rows(SQLite::Database& from, SQLite::Database& to) {
  from.exec("PRAGMA writable_schema = ON");  // with this SQLite reads a file that was cut short
  SQLite::Transaction transaction(to);
  for (const char* table : {"runs", "environments", "points"}) {
    copy_table(from, to, table);
  }
  for (const int64_t rowid : copy_table(from, to, "measurements")) {
    prepare(
        to,
        "UPDATE points SET status = 'pending' WHERE id = (SELECT point_id FROM measurements WHERE rowid = ?)",
        rowid)
        .exec();
  }
  to.exec(R"sql(
    DELETE FROM environments WHERE NOT json_valid(facts);
    DELETE FROM points WHERE NOT json_valid(point);
    UPDATE runs SET notes = printf('%s', notes);
    UPDATE points SET status = 'pending', detail = '', evidence = '{}', environment_id = NULL
      WHERE status = 'pending' OR NOT json_valid(evidence) OR environment_id NOT IN (SELECT id FROM environments)
        OR (status = 'ok' AND id NOT IN (SELECT point_id FROM measurements))
        OR id IN (SELECT point_id FROM measurements WHERE NOT (json_valid(samples) AND json_valid(discarded)));
    DELETE FROM measurements WHERE point_id IN (SELECT id FROM points WHERE status = 'pending');
  )sql");
  transaction.commit();
}

}  // namespace mulbench
