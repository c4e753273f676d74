#pragma once

#include "models/store/sqlconnection.h"

#include <QString>
#include <optional>

namespace SQLite {
class Database;
}

/// What happens to a damaged store.
namespace runboard::recovery {

/// Keeps a copy of the store at `path`, and replaces its contents with every row that can still be read. `generation`
/// is the one that was found damaged.
void setAside(SqlConnection &damaged, const QString &path, std::optional<int> generation);

/// What the user has not been told yet about that, whichever process did it; empty if nothing.
QString takeNotice(const QString &path);

} // namespace runboard::recovery
