#pragma once

#include "models/analysis/errors/excerpt.h"
#include "models/analysis/runs/lastpass.h"
#include "models/domain/projects/syncstatus.h"
#include "models/formats/coverage/comparison.h"

#include "models/analysis/patch/deprecationpatch.h"
#include <QFuture>
#include <QObject>

namespace runboard {

class Monitor;

/// What the user asks of a project's service, and how its sync stands.
class ServiceRequests : public QObject
{
    Q_OBJECT

public:
    explicit ServiceRequests(Monitor &monitor);

    SyncStatus status(ProjectId id) const;
    void syncNow(ProjectId id);
    void syncAll();
    /// The jobs of a run under way are fetched with every poll while any viewer shows it.
    void setShown(const QObject *viewer, const std::optional<RunId> &run);
    bool hasToken(const Project &project) const;

    QFuture<SyncReport> fetchRun(ProjectId id, const RunId &run, bool withArtifacts);
    QFuture<Result<OpenedLog>> openLog(ProjectId id, const Link &job);
    QFuture<Done> readTests(ProjectId id, const RunId &run);
    QFuture<Result<Comparison>> compareWithPass(ProjectId id, const Link &job, const Link &lastPass);
    QFuture<Done> inspectPull(ProjectId id, qint64 number);
    QFuture<Result<DeprecationPatch>> patch(ProjectId id, const std::vector<Deprecation> &items);
    QFuture<Result<ComparisonPtr>> compareLines(ProjectId id, const CoverageDiff &totals, std::optional<qint64> pull);
    /// Re-runs or cancels, and then syncs to show what came of it.
    QFuture<Done> act(ProjectId id, Action action, const Link &target);

signals:
    void statusChanged();

private:
    Monitor &m_monitor;
};

} // namespace runboard
