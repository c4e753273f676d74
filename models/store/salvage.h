#pragma once

#include <QString>

#include <optional>

namespace runboard::recovery {

struct Salvaged
{
    qint64 projects = 0;
    qint64 runs = 0;
    /// No table has lost a row: the damage was in an index or in free space.
    bool isWhole = false;
    /// Projects of which only the service and the id are left.
    int namelessProjects = 0;
};

/// Makes a store at `fresh` with every row that can still be read in the one at `damaged`, which is left as it is.
/// What may have been lost is due to be fetched again. Absent if the new store cannot be written.
std::optional<Salvaged> salvage(const QString &damaged, const QString &fresh);

} // namespace runboard::recovery
