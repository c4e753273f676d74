#pragma once

#include "models/store/sqlconnection.h"

#include <QString>

namespace SQLite {
class Database;
}

/// What happens to a damaged store.
namespace runboard::recovery {

/// Whether the file of this connection is no longer at its path.
bool hasMoved(SqlConnection &sql);

/// Renames the store at `path`, and puts a new one in its place, with every row that can still be read.
void setAside(SqlConnection &damaged, const QString &path);

/// What the user has not been told yet about that, whichever process did it; empty if nothing.
QString takeNotice(const QString &path);

} // namespace runboard::recovery
