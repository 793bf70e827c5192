// The tables of the store, and the steps from each released version of them to the next.
#pragma once

#include "engine/store/sql.h"

namespace mulbench {

// 0 for an empty database. Throws if it is another program's or a newer release's.
int schema_version(SQLite::Database& database);

// Makes or upgrades the tables in one transaction.
void upgrade_schema(SQLite::Database& database);

// Lets an older file that is not to be written be read all the same.
void read_as_upgraded(SQLite::Database& database);

}  // namespace mulbench
