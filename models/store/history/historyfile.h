#pragma once

#include "models/domain/projects/historytransfer.h"
#include "models/store/datadirectory.h"

namespace runboard::store {

/// The history of one project, or of all, as of one moment and without the user's settings.
[[nodiscard]] Result<HistoryTotals> exportHistory(const DataDirectory &directory, std::optional<ProjectId> only,
                                                  const QString &path, const TransferProgress &progress);

/// Checks the whole file before it changes the store. An import that is cut short goes on when it is repeated.
[[nodiscard]] Result<HistoryTotals> importHistory(const DataDirectory &directory, const QString &path,
                                                  const TransferProgress &progress);

} // namespace runboard::store
