#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

namespace mulbench {

// Binds the values to the statement's first parameters, so that text is never read as SQL.
template <typename... Values>
SQLite::Statement prepare(const SQLite::Database& database, const char* sql, const Values&... values) {
  SQLite::Statement statement(database, sql);
  [[maybe_unused]] int index = 0;
  (statement.bind(++index, values), ...);
  return statement;
}

}  // namespace mulbench
