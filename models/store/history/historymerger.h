#pragma once

#include "models/domain/projects/historytransfer.h"
#include "models/store/runreader.h"
#include <map>

namespace runboard::store {

/// Adds to one store what another has of a project and it has not. Of two records of one thing the newer wins, so a
/// second merge changes nothing. It throws a `Failure`.
class HistoryMerger
{
public:
    /// Adds the project if need be.
    HistoryMerger(Database &source, const Project &theirs, Database &target);

    void merge(HistoryTotals &totals, const TransferProgress &progress);

private:
    bool areTheirsNewer() const { return m_theirs.marks.syncedAt > m_ours.marks.syncedAt || !m_ours.marks.syncedAt; }
    std::map<RunId, Run> ownRuns(std::span<const Run> theirs);
    /// Returns how many changed.
    qint64 mergeRuns(std::span<Run> theirs);
    void mergeDetails(std::span<const Run> theirs, const std::map<RunId, Run> &ours);
    void mergeWorkflows();
    template <typename Record>
    void mergeRecords();
    void mergeCoverageReports();

    Database &m_source;
    Database &m_target;
    Project m_theirs;
    Project m_ours;
    QHash<qint64, QString> m_testNames;
};

} // namespace runboard::store
