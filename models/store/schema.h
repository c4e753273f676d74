#pragma once

namespace SQLite {
class Database;
}

namespace runboard::schema {

int currentVersion();
int versionOf(SQLite::Database &sql);
/// Applies the migrations that the store has not seen. The caller holds the transaction.
void migrate(SQLite::Database &sql, int toVersion = currentVersion());

} // namespace runboard::schema
