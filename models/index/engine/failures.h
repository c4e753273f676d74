#pragma once

#include "models/index/engine/runselection.h"

namespace runboard::indexing {

/// A job's first error has the number of its `ErrorClass`.
enum FailureRole : quint8 {
    FurtherError = 10,
    Unexplained,
    /// A gate, or a failure that was allowed. Only its log is of interest.
    Uncounted,
};

inline qint64 errorNumber(const QString &key)
{
    return qint64(key.toULongLong(nullptr, 16));
}

/// Reads each excerpt once, if it can write to the index.
ErrorFinder::Excerpts excerptsOf(IndexedProject &project);

/// In place of those that the run had. `row` is its id in the index.
void saveFailures(IndexedProject &project, qint64 row, const ExplainedRun &run);

/// "FROM failures WHERE …", to be continued with "AND".
std::string failureClauses(IndexedProject &project, const RunSelection &selection, const char *index);

} // namespace runboard::indexing
