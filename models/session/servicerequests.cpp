#include "models/session/servicerequests.h"

#include "models/monitor/currentpatch.h"
#include "models/monitor/diagnosis.h"
#include "models/monitor/monitor.h"
#include "models/sync/codehost/codehostsync.h"
#include "models/sync/testfetcher.h"

namespace runboard {

ServiceRequests::ServiceRequests(Monitor &monitor)
    : m_monitor(monitor)
{
    connect(&monitor.poller(), &Poller::statusChanged, this, &ServiceRequests::statusChanged);
}

SyncStatus ServiceRequests::status(ProjectId id) const
{
    return m_monitor.poller().status(id);
}

void ServiceRequests::syncNow(ProjectId id)
{
    m_monitor.poller().syncNow(id);
}

void ServiceRequests::syncAll()
{
    m_monitor.poller().syncAll();
}

void ServiceRequests::setShown(const QObject *viewer, const std::optional<RunId> &run)
{
    m_monitor.poller().setShown(viewer, run);
}

bool ServiceRequests::hasToken(const Project &project) const
{
    return m_monitor.tokens().isKnown(project.server);
}

QFuture<SyncReport> ServiceRequests::fetchRun(ProjectId id, const RunId &run, bool withArtifacts)
{
    return m_monitor.poller().fetchRun(id, run, withArtifacts);
}

QFuture<Result<OpenedLog>> ServiceRequests::openLog(ProjectId id, const Link &job)
{
    return m_monitor.poller().perform(
        id, [job](SyncPass &pass, const Call &call) { return runboard::openLog(pass, job, call); });
}

QFuture<Done> ServiceRequests::readTests(ProjectId id, const RunId &run)
{
    return m_monitor.poller().perform(
        id, [run](SyncPass &pass, const Call &call) { return readTestReportsOf(pass, run, call); });
}

QFuture<Result<Comparison>> ServiceRequests::compareWithPass(ProjectId id, const Link &job, const Link &lastPass)
{
    return m_monitor.poller().perform(id, [job, lastPass](SyncPass &pass, const Call &call) {
        return runboard::compareWithPass(pass, job, lastPass, call);
    });
}

QFuture<Done> ServiceRequests::inspectPull(ProjectId id, qint64 number)
{
    return m_monitor.poller().perform(
        id, [number](SyncPass &pass, const Call &call) { return codehost::inspectPull(pass, number, call); });
}

QFuture<Result<ComparisonPtr>> ServiceRequests::compareLines(ProjectId id, const CoverageDiff &totals,
                                                             std::optional<qint64> pull)
{
    return m_monitor.poller().perform(id, [totals, pull](SyncPass &pass, const Call &call) {
        return codehost::compareLines(pass, totals, pull, call);
    });
}

QFuture<Done> ServiceRequests::act(ProjectId id, Action action, const Link &target)
{
    Poller &poller = m_monitor.poller();
    return poller.perform(id, [&poller, id, action, target](SyncPass &pass, const Call &call) {
        Done done = pass.provider.act(action, target, call);
        QMetaObject::invokeMethod(&poller, [&poller, id] { poller.syncNow(id); });
        return done;
    });
}

QFuture<Result<DeprecationPatch>> ServiceRequests::patch(ProjectId id, const std::vector<Deprecation> &items)
{
    return m_monitor.poller().perform(
        id, [items](SyncPass &pass, const Call &call) { return currentPatch(pass, items, call); });
}

} // namespace runboard
