#include "models/index/engine/follower.h"

#include "models/analysis/runs/lineage.h"
#include "models/domain/projects/watched.h"
#include "models/index/engine/conclusions.h"
#include "models/index/engine/deployments.h"
#include "models/index/engine/pulltable.h"
#include "models/index/engine/spans.h"
#include "models/index/engine/tracer.h"

#include <set>

namespace runboard::indexing {

namespace {

constexpr int runsInAChunk = 2000;

struct Position
{
    QString identity;
    qint64 context = 0;
    qint64 runRevision = -1;
    qint64 recordRevision = -1;
    qint64 runCount = 0;
};

Position positionOf(IndexedProject &project)
{
    Query row(project.sql(),
              "SELECT identity, context, run_revision, record_revision, run_count FROM projects WHERE project = ?");
    return row.with(project.id()).nextRow()
        ? Position{row.text(), row.integer(), row.integer(), row.integer(), row.integer()}
        : Position();
}

QString identityOf(const Project &project)
{
    return QStringList{project.provider, project.server.toString(), project.remoteId}.join(u' ');
}

void startAfresh(IndexedProject &project)
{
    project.writeInAnyContext([&] {
        project.connections().file.forget(project.id());
        Query(project.sql(), "INSERT INTO projects (project, identity, context) VALUES (?, ?, ?)")
            .run(project.id(), identityOf(project.project()), project.context());
    });
    project.connections().explainer.reset();
    project.connections().testCatalogue = {};
}

/// Only the runs for which the new context makes a difference become stale.
void adoptContext(IndexedProject &project)
{
    Query(project.sql(), "UPDATE projects SET context = ? WHERE project = ?").run(project.context(), project.id());
    Query(project.sql(), "DELETE FROM conclusions WHERE project = ?").run(project.id());
    markAllUntraced(project);

    std::vector<qint64> outdated;
    Query rows(
        project.sql(),
        "SELECT id, workflow, tested, watched, job_names, created, layout FROM runs WHERE project = ? AND NOT stale");
    for (rows.with(project.id()); rows.nextRow();) {
        const qint64 row = rows.integer();
        const Run run{.workflowId = project.textOf(rows.integer()),
                      .trigger = Trigger::Push,
                      .branch = project.textOf(rows.integer())};
        const bool wasWatched = rows.flag();
        const QString jobNames = project.textOf(rows.integer());
        const qint64 layout = project.explainer().layoutStamp(run.workflowId, jobNames, rows.time());
        if (wasWatched != isWatched(run, project.project()) || layout != rows.integer())
            outdated.push_back(row);
    }
    Query mark(project.sql(), "UPDATE runs SET stale = 1 WHERE id = ?");
    for (const qint64 row : outdated)
        mark.run(row);
    // Nothing digests these runs again, and errors are looked up across workflows.
    for (const Workflow &workflow : project.workflows()) {
        if (!project.project().follows(workflow.id))
            Query(project.sql(), "DELETE FROM failures WHERE project = ? AND workflow = ?")
                .run(project.id(), project.find(workflow.id));
    }
}

/// Takes changed runs into the index.
class RunCopier
{
public:
    explicit RunCopier(IndexedProject &project)
        : m_project(project)
    {
    }

    /// Returns whether the run is new.
    bool copy(const Run &run)
    {
        const bool isNew = !noteFormerPlace(run);
        const qint64 workflow = m_project.idOf(run.workflowId);
        const qint64 branch = m_project.idOf(run.branch);
        const QString heading =
            QStringList{run.title, run.branchLabel(), run.actor, run.event}.join(u'\n').toCaseFolded();
        m_upsert.run(m_project.id(), run.id.value, run.revision, run.created, run.number, workflow,
                     m_project.idOf(run.branchLabel()), branch, m_project.idOf(run.testedBranch()), run.trigger,
                     run.trigger == Trigger::Follower || run.trigger == Trigger::MergeQueue, run.status.outcome,
                     run.pullRequest ? run.pullRequest : queuedPullOf(run),
                     run.commit.left(commitStartLength).toLower(), heading);
        m_supersede.run(m_project.id(), run.created, workflow, branch, run.number);
        m_branches.insert({run.workflowId, run.branchLabel()});
        m_times.insert({run.created, run.updated});
        return isNew;
    }

    void finish()
    {
        for (const auto &[workflow, branch] : m_branches)
            forgetConclusion(m_project, workflow, branch);
        forgetCoverage(m_project);
        markUntraced(m_project, m_times);
        markSpansStale(m_project, m_formerPlaces);
    }

private:
    bool noteFormerPlace(const Run &run)
    {
        if (!m_find.with(m_project.id(), run.id.value).nextRow())
            return false;
        const RunPlace place{m_project.textOf(m_find.integer()), m_project.textOf(m_find.integer()), m_find.time()};
        m_branches.insert({place.workflowId, place.label});
        m_branches.insert({place.workflowId, m_project.textOf(m_find.integer())});
        m_times.insert(place.created);
        m_find.finish();
        if (place != RunPlace::of(run))
            m_formerPlaces.push_back(place);
        return true;
    }

    IndexedProject &m_project;
    Query m_find{m_project.sql(),
                 "SELECT workflow, label, created, tested FROM runs WHERE project = ? AND remote_id = ?"};
    Query m_upsert{m_project.sql(), R"(
        INSERT INTO runs (project, remote_id, revision, created, number, workflow, label, branch, tested, trigger, inherits, status, pull, commit_start, heading)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET
            revision = ?3, created = ?4, number = ?5, workflow = ?6, label = ?7, branch = ?8, tested = iif(?11, tested, ?9), trigger = ?10,
            inherits = ?11, status = ?12, pull = ?13, commit_start = ?14, heading = ?15, stale = 1)"};
    Query m_supersede{m_project.sql(), R"(
        UPDATE runs INDEXED BY runs_supersedable SET stale = 1
        WHERE project = ?1 AND supersedable_until > ?2 AND workflow = ?3 AND branch = ?4 AND number < ?5)"};
    std::set<std::pair<QString, QString>> m_branches;
    std::set<Time> m_times;
    std::vector<RunPlace> m_formerPlaces;
};

void copyChunkOfRuns(IndexedProject &project)
{
    const qint64 seen = positionOf(project).runRevision;
    const qint64 upTo = must(project.storedRuns().revisionAfter(seen, runsInAChunk));
    RunCopier copier(project);
    qint64 added = 0;
    for (const Run &run : must(project.storedRuns().runs({.revisions = std::pair(seen, upTo)})))
        added += qint64(copier.copy(run));
    copier.finish();
    Query(project.sql(), "UPDATE projects SET run_revision = ?, run_count = run_count + ? WHERE project = ?")
        .run(upTo, added, project.id());
    project.connections().verified.erase(project.id());
}

/// Revisions alone would not show that the store was put back from a backup, and has been synced since.
void verifyRuns(IndexedProject &project)
{
    const auto [census, revision] = must(project.storedRuns().census());
    bool isComparable = false;
    RunCensus own;
    project.read([&, revision = revision] {
        isComparable = positionOf(project).runRevision == revision;
        Query row(project.sql(), "SELECT " + std::string(RunCensus::sql) + " FROM runs WHERE project = ?");
        row.with(project.id()).nextRow();
        own = {row.integer(), row.integer()};
    });
    if (isComparable && own != census) {
        startAfresh(project);
        throw Interference();
    }
    if (isComparable)
        project.connections().verified.insert(project.id());
}

void copyRecords(IndexedProject &project)
{
    const store::RecordQuery revised{.revisedAfter = positionOf(project).recordRevision};
    const qint64 latest = must(store::latestRecord(project.store(), project.id()));
    markUntraced(project, copyPulls(project, revised));
    copyDeployments(project, revised);
    if (project.record<CommitCoverage>(revised) || project.record<BranchChecks>(revised))
        forgetCoverage(project);
    Query(project.sql(), "UPDATE projects SET record_revision = ? WHERE project = ?").run(latest, project.id());
}

} // namespace

void followStore(IndexedProject &project)
{
    // In this order, so that only a store that has gone back can be behind the index.
    const Position position = positionOf(project);
    const qint64 runRevision = must(project.storedRuns().revision());
    const qint64 recordRevision = must(store::latestRecord(project.store(), project.id()));

    if (position.identity != identityOf(project.project()) || position.runRevision > runRevision
        || position.recordRevision > recordRevision) {
        startAfresh(project);
        throw Interference();
    }
    if (position.context != project.context())
        project.writeInAnyContext([&] { adoptContext(project); });

    std::optional<qint64> storedRuns;
    for (Position reached = position; reached.runRevision < runRevision; reached = positionOf(project)) {
        if (reached.runRevision > position.runRevision) {
            storedRuns = storedRuns ? storedRuns : must(project.storedRuns().census()).first.count;
            project.reportProgress(*storedRuns, *storedRuns);
        }
        project.write([&] { copyChunkOfRuns(project); });
    }
    if (!project.connections().verified.contains(project.id()))
        verifyRuns(project);
    if (position.recordRevision < recordRevision)
        project.write([&] { copyRecords(project); });
    traceLineage(project);
}

qint64 runCount(IndexedProject &project)
{
    return positionOf(project).runCount;
}

} // namespace runboard::indexing
