#include "engine/store/connection.h"

#include <thread>

#include <fmt/core.h>
#include <sqlite3.h>

#include "engine/store/system.h"

namespace mulbench {
namespace {

namespace fs = std::filesystem;

// SQLite follows links to the file, and keeps its journal beside the real one.
fs::path companion(const fs::path& file, const char* suffix) {
  return fs::weakly_canonical(fs::absolute(file)) += suffix;
}

bool has_content(const fs::path& file) {
  std::error_code missing;
  return fs::file_size(file, missing) > 0 && !missing;
}

std::string uri_of(const fs::path& file) {
  const std::string name = fs::absolute(file).generic_string();
  std::string uri = name.starts_with('/') ? "file://" : "file:///";
  for (const char letter : name) {
    uri += letter == '%' || letter == '?' || letter == '#' ? fmt::format("%{:02x}", int{letter})
                                                           : std::string(1, letter);
  }
  return uri;
}

}  // namespace

bool is_read_only(const fs::path& file) {
  std::error_code missing;
  return fs::exists(file, missing) && !(is_writable(file) && is_writable(companion(file, "").parent_path()));
}

std::unique_ptr<SQLite::Database> open_to_write(const fs::path& file) {
  std::error_code reported_by_sqlite;
  fs::create_directories(file.parent_path(), reported_by_sqlite);
  // A program that read the database while it was read-only has left these so.
  for (const char* suffix : {"-wal", "-shm"}) {
    if (!is_writable(companion(file, suffix))) {
      fs::permissions(companion(file, suffix), fs::perms::owner_write, fs::perm_options::add,
                      reported_by_sqlite);
    }
  }
  return std::make_unique<SQLite::Database>(fs::absolute(file).string(),
                                            SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, kBusyMilliseconds);
}

std::unique_ptr<SQLite::Database> open_to_read(const fs::path& file) {
  const auto open = [&](const char* parameters) {
    return std::make_unique<SQLite::Database>(uri_of(file) + parameters,
                                              SQLite::OPEN_READONLY | SQLite::OPEN_URI, kBusyMilliseconds);
  };
  const bool has_log = has_logged_changes(file);
  if (!has_log && !has_content(companion(file, "-journal"))) {
    return open("?immutable=1");
  }
  if (!has_log || fs::exists(companion(file, "-shm"))) {
    return open("");
  }
  // A log that was copied without its index. In this mode SQLite makes the index in memory.
  auto database = open(fs::path::preferred_separator == '/' ? "?vfs=unix-none" : "?vfs=win32-none");
  sqlite3_db_config(database->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  database->exec("PRAGMA locking_mode = EXCLUSIVE");
  return database;
}

std::string state_of(const fs::path& file) {
  std::error_code missing;
  return fmt::format("{} {}", fs::last_write_time(file, missing).time_since_epoch().count(),
                     has_logged_changes(file));
}

bool has_logged_changes(const fs::path& file) {
  return has_content(companion(file, "-wal"));
}

bool has_write_ahead_log(SQLite::Database& database) {
  return database.execAndGet("PRAGMA journal_mode").getString() == "wal";
}

void choose_journal(SQLite::Database& database, bool is_new, bool on_network) {
  // Changing the mode does not wait for other connections as other statements do.
  const auto change = [&](const char* pragma, int milliseconds) {
    constexpr int kPause = 10;
    for (int waited = 0; database.tryExec(pragma) == SQLITE_BUSY && waited < milliseconds; waited += kPause) {
      std::this_thread::sleep_for(std::chrono::milliseconds(kPause));
    }
  };
  if (on_network && has_write_ahead_log(database)) {
    change("PRAGMA journal_mode = DELETE", 1000);
    if (has_write_ahead_log(database)) {
      throw std::runtime_error(
          "it is on a network file system, and another program has it open in a mode that is unsafe there. "
          "Close that program");
    }
  } else if (is_new && !on_network) {
    change("PRAGMA journal_mode = WAL", kBusyMilliseconds);
  }
  // With a write-ahead log NORMAL loses nothing when a process dies, and cannot corrupt the file when power
  // fails.
  database.exec(has_write_ahead_log(database) ? "PRAGMA synchronous = NORMAL" : "PRAGMA synchronous = FULL");
}

}  // namespace mulbench
