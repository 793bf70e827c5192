// Finds damage in a database, and gets round it.
#pragma once

#include "engine/store/sql.h"

namespace mulbench {

// A database up to this size is checked whole whenever it is opened, which takes some 0.1 s.
inline constexpr int64_t kMostBytesCheckedAtStart = 16 << 20;

// The first fault, or an empty string. Unless `whole` is set, of a larger database it reads the runs, the
// environments, the free pages and the newest points.
std::string find_damage(SQLite::Database& database, bool whole);

// Copies each row that can be read into empty tables, using no index. A point that may have lost a figure
// becomes pending.
void copy_readable_rows(SQLite::Database& from, SQLite::Database& to);

}  // namespace mulbench
