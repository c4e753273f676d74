#include "models/store/runwriter.h"

#include "models/store/packing.h"
#include "models/store/query.h"

namespace runboard::store {
namespace {

// A list can lag behind, so a reply never takes a run back to an earlier state.
// A pull request stays, because GitHub stops naming it once it is closed.
// The attempt 0 leaves the stored one. Jenkins learns a build's commit only while it runs.
constexpr auto upsertRun = R"(
    INSERT INTO runs (project, remote_id, number, attempt, workflow_id, workflow, workflow_path, title, event, status,
                      live, branch, fork, commit_id, pull_request, actor, created, started, updated, url, handle, revision)
    VALUES (?, ?, ?, coalesce(nullif(?, 0), (SELECT attempt FROM runs WHERE project = ?1 AND remote_id = ?2), 1),
            ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET
        attempt = excluded.attempt, status = excluded.status, live = excluded.live, title = excluded.title,
        workflow_id = excluded.workflow_id, workflow = excluded.workflow, workflow_path = excluded.workflow_path,
        event = excluded.event, handle = excluded.handle,
        created = iif(started IS NULL AND excluded.started IS NOT NULL, excluded.created, created),
        started = excluded.started, updated = excluded.updated, url = excluded.url,
        branch = excluded.branch, commit_id = excluded.commit_id,
        pull_request = coalesce(excluded.pull_request, pull_request),
        details = 0, artifacts_known = 0, revision = excluded.revision
    WHERE (excluded.attempt, excluded.status, excluded.updated) <> (attempt, status, updated)
      AND (excluded.attempt > attempt
           OR (excluded.attempt = attempt AND (live OR excluded.updated > updated
                                               OR (excluded.updated = updated AND NOT excluded.live)))))";

// A service may drop the steps of an old job. An empty list of them is one byte long.
constexpr auto upsertJob = R"(
    INSERT INTO jobs VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, NULL, ?16, ?17, ?18, ?19, ?20)
    ON CONFLICT DO UPDATE SET
        name = ?4, status = ?5, created = ?6, started = ?7, completed = ?8, had_runner = ?9, is_report = ?10,
        labels = ?11, runner = ?12, url = ?13, annotations = coalesce(?14, annotations),
        steps = iif(length(?15) > 1 OR started IS NOT ?7, ?15, steps),
        carried_to = ?16, stop = iif(?17, ?17, stop), stopped_by = iif(?17, ?18, stopped_by), stage = ?19, needs = ?20
    WHERE (name, status, started, completed, runner, annotations, steps, carried_to, stop)
        IS NOT (?4, ?5, ?7, ?8, ?12, coalesce(?14, annotations), iif(length(?15) > 1, ?15, steps), ?16, iif(?17, ?17, stop)))";

/// Gives a stored run another id if `listed` is a different run with the same one.
int setAsideNamesake(SqlConnection &sql, ProjectId project, const Run &listed, qint64 revision)
{
    Query namesake(
        sql,
        "SELECT '~' || started FROM runs WHERE project = ?1 AND remote_id = ?2 AND iif(?3 IS NULL, started < ?4, started <> ?3)");
    if (!namesake.with(project, listed.id.value, listed.started, listed.created).nextRow())
        return 0;
    const QString suffix = namesake.text();
    Query(
        sql,
        "UPDATE OR IGNORE coverage_artifacts SET run = run || ?3, remote_id = remote_id || ?3, untotalled = 1 WHERE project = ?1 AND run = ?2")
        .run(project, listed.id.value, suffix);
    return Query(sql, R"(
        UPDATE OR IGNORE runs SET remote_id = remote_id || ?3, revision = ?4, details = iif(details < 2 OR live, ?5, details)
        WHERE project = ?1 AND remote_id = ?2)")
        .run(project, listed.id.value, suffix, revision, FetchState::Gone);
}

int saveJobs(Query &upsert, qint64 row, const Run &run, TextWriter &idOf)
{
    int changes = 0;
    for (const Job &job : run.jobs) {
        const auto annotations =
            job.annotations ? std::optional(packing::packAnnotations(*job.annotations, idOf)) : std::nullopt;
        changes += upsert.run(row, job.id, job.attempt, idOf(job.name), idOf(job.status.raw), job.created, job.started,
                              job.completed, job.hadRunner, job.isReport, idOf(job.labels), idOf(job.runner),
                              idOf(packing::urlPattern(job.url, {run.id, job.id})), annotations,
                              packing::packSteps(job, idOf), job.carriedTo, idOf(job.stop.raw), idOf(job.stop.by),
                              idOf(job.stage), idOf(job.needs.join(u'\n')));
    }
    return changes;
}

int saveArtifacts(SqlConnection &sql, qint64 row, const std::vector<Artifact> &artifacts, TextWriter &idOf)
{
    // Expired artifacts vanish from the list.
    Query(sql, "UPDATE artifacts SET expired = 1 WHERE run = ?").run(row);
    Query upsert(sql, "INSERT OR REPLACE INTO artifacts VALUES (?, ?, ?, ?, ?, ?, ?)");
    for (const Artifact &artifact : artifacts)
        upsert.run(row, artifact.id, idOf(artifact.name), artifact.bytes, artifact.expired, artifact.expires,
                   artifact.url);
    return Query(sql, "UPDATE runs SET artifacts_known = 1 WHERE id = ?").run(row);
}

} // namespace

Result<bool> saveRuns(Database &database, ProjectId project, std::span<const Run> runs, bool reusesIds)
{
    return database.write([&](SqlConnection &sql) {
        TextWriter idOf(sql, project);
        Query upsert(sql, upsertRun);
        const qint64 revision = nextRevision(sql, project);
        int changes = 0;
        for (const Run &run : runs) {
            if (reusesIds)
                changes += setAsideNamesake(sql, project, run, revision);
            changes += upsert.run(project, run.id.value, run.number, run.attempt, idOf(run.workflowId),
                                  idOf(run.workflow), idOf(run.workflowPath), idOf(run.title), idOf(run.event),
                                  idOf(run.status.raw), run.live, idOf(run.branch), idOf(run.fork), idOf(run.commit),
                                  run.pullRequest, idOf(run.actor), run.created, run.started, run.updated,
                                  idOf(packing::urlPattern(run.url, {run.id})), run.handle, revision);
        }
        return changes > 0;
    });
}

Result<bool> saveDetails(Database &database, ProjectId project, std::span<const Run> runs)
{
    return database.write([&](SqlConnection &sql) {
        TextWriter idOf(sql, project);
        Query find(sql, "SELECT id FROM runs WHERE project = ? AND remote_id = ?");
        Query upsert(sql, upsertJob);
        // If the run moved on while its jobs were on their way, they stay due.
        Query mark(sql,
                   "UPDATE runs SET details = ?2 WHERE id = ?1 AND details <> ?2 AND attempt = ?3 AND updated = ?4");
        bool changed = false;
        for (const Run &run : runs) {
            if (!find.with(project, run.id.value).nextRow())
                continue;
            const qint64 row = find.integer();
            int changes = saveJobs(upsert, row, run, idOf) + mark.run(row, run.fetchState, run.attempt, run.updated);
            if (run.artifacts)
                changes += saveArtifacts(sql, row, *run.artifacts, idOf);
            if (changes > 0)
                changed = revise(sql, project, run.id);
        }
        return changed;
    });
}

Done removeJobs(Database &database, ProjectId project, const RunId &run, std::span<const JobId> jobs)
{
    return database.write([&](SqlConnection &sql) {
        Query remove(
            sql,
            "DELETE FROM jobs WHERE run = (SELECT id FROM runs WHERE project = ? AND remote_id = ?) AND remote_id = ?");
        for (const JobId job : jobs)
            remove.run(project, run.value, job);
        revise(sql, project, run);
    });
}

Done saveAttempt(Database &database, ProjectId project, const Run &run)
{
    return database.write([&](SqlConnection &sql) {
        Query(sql, "UPDATE runs SET attempt = ? WHERE project = ? AND remote_id = ?")
            .run(run.attempt, project, run.id.value);
        revise(sql, project, run.id);
    });
}

Done retryRefused(Database &database, ProjectId project)
{
    return database.write([&](SqlConnection &sql) {
        Query retry(
            sql,
            "UPDATE runs SET details = ?, revision = ? WHERE project = ? AND details = ? AND remote_id NOT GLOB '*~[0-9]*'");
        retry.run(FetchState::AnnotationsDue, nextRevision(sql, project), project, FetchState::AnnotationsRefused);
        retry.run(FetchState::JobsDue, nextRevision(sql, project), project, FetchState::Gone);
        Query(sql,
              "UPDATE runs SET revision = ? WHERE project = ? AND id IN (SELECT run FROM excerpts WHERE state = ?)")
            .run(nextRevision(sql, project), project, StoredLog::State::Refused);
        Query(sql, "UPDATE excerpts SET state = ? WHERE state = ? AND run IN (SELECT id FROM runs WHERE project = ?)")
            .run(StoredLog::State::Unread, StoredLog::State::Refused, project);
        Query(sql, "DELETE FROM test_scans WHERE state = ? AND run IN (SELECT id FROM runs WHERE project = ?)")
            .run(TestScan::Refused, project);
    });
}

} // namespace runboard::store
