// The tables of the store, and the steps from each released version of them to the next.
#pragma once

#include "engine/store/sql.h"

namespace mulbench {

inline constexpr int kBusyMilliseconds = 30'000;

// Makes or upgrades the tables in one transaction. Throws, having written nothing, for a database that is
// another program's or a newer release's.
void set_up_schema(SQLite::Database& database);

}  // namespace mulbench
