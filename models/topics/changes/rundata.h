#pragma once

#include "models/topics/output/columns.h"

namespace runboard {

/// Those that people see are in the order of `RunCriteria::Order`.
Columns<RunListItem> runColumns();

/// Every run in view with its jobs, read as they are written.
Value::Stream runObjects(Index &index, const ScopePtr &scope);
/// A row for each execution of a job.
Value::Stream jobCsvRows(Index &index, const ScopePtr &scope);
QByteArrayList jobCsvNames();

} // namespace runboard
