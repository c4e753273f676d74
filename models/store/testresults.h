#pragma once

#include "models/domain/projects/project.h"
#include "models/domain/runs/run.h"
#include "models/store/database.h"

#include <QHash>
#include <span>

namespace runboard::store {

using RunReports = std::pair<RunId, std::vector<TestReport>>;

/// Results that the service has read itself take the place of those of the same name and attempt. Returns whether
/// there were any tests or problems.
[[nodiscard]] Result<bool> saveTestReports(Database &database, ProjectId project, std::span<const RunReports> runs);
[[nodiscard]] Done saveTestScans(Database &database, ProjectId project, std::span<const Run> runs);

/// Finished runs whose `TestScan` is due, newest first.
[[nodiscard]] Result<std::vector<RunId>> unscannedRuns(Database &database, const Project &project, TimeRange created,
                                                       size_t most);
/// The ids of a run's artifacts that have been read.
[[nodiscard]] Result<QStringList> readArtifacts(Database &database, ProjectId project, const RunId &run);

/// Those with an id above `after`, in ascending order.
[[nodiscard]] Result<std::vector<std::pair<qint64, QString>>> testNames(Database &database, ProjectId project,
                                                                        qint64 after);
/// So that tests keep their order when their reports are copied from another store.
[[nodiscard]] Done addTestNames(Database &database, ProjectId project, const QStringList &names);
/// As it was saved, but for the tests that were skipped. `names` are by their ids.
[[nodiscard]] Result<TestReport> wholeReport(Database &database, const StoredReport &stored,
                                             const QHash<qint64, QString> &names);
/// Calls `use` with the place of each list among `lists`, and its tests in ascending order.
[[nodiscard]] Done forEachTestList(Database &database, std::span<const qint64> lists,
                                   const std::function<void(size_t, std::span<const qint64>)> &use);
/// The same for reports, with the tests that passed in a known time.
[[nodiscard]] Done forEachTiming(Database &database, std::span<const qint64> reports,
                                 const std::function<void(size_t, qint64 test, Milliseconds)> &use);

} // namespace runboard::store
