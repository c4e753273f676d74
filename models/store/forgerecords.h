#pragma once

#include "models/domain/forgedata.h"
#include "models/domain/notice.h"
#include "models/domain/project.h"
#include "models/store/database.h"

/// Pull requests, deployments and coverage totals are few and only ever read whole, so each is one compressed record.
namespace runboard::store {

/// Reads the records that were written since `data` was last brought up to date.
[[nodiscard]] Done refresh(Database &database, const Project &project, ForgeData &data);

/// The revision of the one that was written last.
[[nodiscard]] Result<qint64> latestRecord(Database &database, ProjectId project);

[[nodiscard]] Result<NoticeLedger> noticeLedger(Database &database, ProjectId project);

/// Deletes the records that cannot be decoded, in a store that is being salvaged. Returns how many.
int dropUnreadableRecords(SQLite::Database &sql);

/// Adds or replaces a `NoticeLedger`, or records of one of the types in `ForgeData`.
/// Returns whether anything was new.
template <typename Record>
[[nodiscard]] Result<bool> saveRecords(Database &database, ProjectId project, const std::vector<Record> &records);

} // namespace runboard::store
