// Opens the database in the way that suits the place where it lies.
#pragma once

#include <filesystem>
#include <memory>

#include "engine/store/sql.h"

namespace mulbench {

inline constexpr int kBusyMilliseconds = 30'000;

// Whether the file, or the folder in which SQLite keeps its journal, cannot be written.
bool is_read_only(const std::filesystem::path& file);

// Creates the file and its folder if need be.
std::unique_ptr<SQLite::Database> open_to_write(const std::filesystem::path& file);

// Leaves no file beside it. It does not follow what others write: open it again once state_of() has changed.
std::unique_ptr<SQLite::Database> open_to_read(const std::filesystem::path& file);
std::string state_of(const std::filesystem::path& file);

// Whether the write-ahead log holds anything.
bool has_logged_changes(const std::filesystem::path& file);

// A new database on a local disk gets a write-ahead log. That needs memory which all its users share, so on a
// network any database gets a rollback journal. It keeps that, since the file's server sees a local disk.
void choose_journal(SQLite::Database& database, bool is_new, bool on_network);
bool has_write_ahead_log(SQLite::Database& database);

}  // namespace mulbench
