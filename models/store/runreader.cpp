#include "models/store/runreader.h"

#include "models/providers/service.h"
#include "models/store/packing.h"

namespace runboard {
namespace {

std::string runConditions(const RunQuery &query)
{
    // Spelled out for each case, so that SQLite can choose the fitting index.
    std::string where = "project = ?1";
    if (query.subset == RunQuery::Subset::Unfinished)
        where += " AND (details < 2 OR live)";
    if (query.subset == RunQuery::Subset::LatestOfEachWorkflow)
        where +=
            " AND id IN (SELECT id FROM (SELECT id, max(created) FROM runs WHERE project = ?1 GROUP BY workflow_id))";
    where += query.since ? " AND created >= ?2" : " AND ?2 IS NULL";
    where += query.number ? " AND number = ?3" : " AND ?3 IS NULL";
    where += query.id ? " AND remote_id = ?4" : " AND ?4 IS NULL";
    return where;
}

std::vector<Artifact> artifactsOf(SQLite::Database &sql, qint64 row, TextReader &textOf)
{
    Query rows(sql, "SELECT remote_id, name, bytes, expired, expires, url FROM artifacts WHERE run = ?");
    std::vector<Artifact> artifacts;
    for (rows.with(row); rows.nextRow();)
        artifacts.push_back(
            {rows.text(), textOf(rows.integer()), rows.integer(), rows.flag(), rows.optionalTime(), rows.text()});
    return artifacts;
}

} // namespace

RunReader::RunReader(Database &database, const Project &project)
    : m_database(database)
    , m_project(project.id)
    , m_service(findService(project.provider))
{
}

Result<std::vector<Run>> RunReader::runs(const RunQuery &query)
{
    return m_database.read([&](SQLite::Database &sql) {
        TextReader textOf(sql, m_texts);
        Query rows(sql,
                   R"(
            SELECT remote_id, number, attempt, workflow_id, workflow, workflow_path, title, event, status, live, branch,
                   fork, commit_id, pull_request, actor, created, started, updated, url, handle, details, revision
            FROM runs WHERE )"
                       + runConditions(query) + " ORDER BY created DESC, number DESC");
        const auto text = [&] { return textOf(rows.integer()); };

        std::vector<Run> runs;
        rows.with(m_project, query.since, query.number, query.id ? std::optional(query.id->value) : std::nullopt);
        while (rows.nextRow()) {
            Run &run = runs.emplace_back(Run{
                .id = {rows.text()},
                .number = rows.integer(),
                .attempt = int(rows.integer()),
                .workflowId = text(),
                .workflow = text(),
                .workflowPath = text(),
                .title = text(),
                .event = text(),
                .status = statusOf(text()),
                .live = rows.flag(),
                .branch = text(),
                .fork = text(),
                .commit = text(),
                .pullRequest = rows.optionalInteger(),
                .actor = text(),
                .created = rows.time(),
                .started = rows.optionalTime(),
                .updated = rows.time(),
                .url = text(),
                .handle = rows.text(),
                .details = Details(rows.integer()),
                .revision = rows.integer(),
            });
            run.url = packing::expandUrl(run.url, {run.id});
            run.trigger = m_service ? m_service->triggerOf(run.event) : Trigger::Other;
        }
        return runs;
    });
}

Done RunReader::loadJobs(std::span<Run> runs, Depth depth)
{
    return m_database.read([&](SQLite::Database &sql) {
        TextReader textOf(sql, m_texts);
        Query find(sql, "SELECT id, artifacts_known FROM runs WHERE project = ? AND remote_id = ?");
        Query rows(sql, R"(
            SELECT remote_id, attempt, name, status, created, started, completed, had_runner, is_report, labels, runner,
                   annotations, log_errors, url, steps
            FROM jobs WHERE run = ? ORDER BY remote_id)");
        const auto text = [&] { return textOf(rows.integer()); };

        for (Run &run : runs) {
            if (!find.with(m_project, run.id.value).nextRow())
                continue;
            const qint64 row = find.integer();
            if (depth == Depth::Everything && find.flag())
                run.artifacts = artifactsOf(sql, row, textOf);

            run.jobs.clear();
            for (rows.with(row); rows.nextRow();) {
                Job &job = run.jobs.emplace_back(Job{JobId(rows.integer()), int(rows.integer()), text(),
                                                     statusOf(text()), rows.optionalTime(), rows.optionalTime(),
                                                     rows.optionalTime(), rows.flag(), rows.flag(), text(), text()});
                if (const QByteArray packed = rows.bytes(); !packed.isEmpty()) {
                    if (!m_annotationLists.contains(packed))
                        m_annotationLists.insert(packed, packing::unpackAnnotations(packed, textOf));
                    job.annotations = m_annotationLists.value(packed);
                }
                if (const QByteArray packed = rows.bytes(); !packed.isEmpty()) {
                    job.logErrors = packing::unpackAnnotations(packed, textOf);
                    for (Annotation &error : *job.logErrors)
                        error.fromLog = true;
                }
                if (depth == Depth::Jobs)
                    continue;
                job.url = packing::expandUrl(text(), {run.id, job.id});
                job.steps = packing::unpackSteps(rows.bytes(), job, textOf);
                for (Step &step : job.steps)
                    step.status = statusOf(step.status.raw);
            }
        }
    });
}

Status RunReader::statusOf(const QString &raw) const
{
    return {raw, m_service ? m_service->outcomeOf(raw) : Outcome::Unknown};
}

} // namespace runboard
