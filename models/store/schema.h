#pragma once

namespace runboard {
class SqlConnection;
}

namespace runboard::schema {

int currentVersion();
int versionOf(SqlConnection &sql);
/// Applies the migrations that the store has not seen. The caller holds the transaction.
void migrate(SqlConnection &sql, int toVersion = currentVersion());

} // namespace runboard::schema
