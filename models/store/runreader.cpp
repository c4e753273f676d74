#include "models/store/runreader.h"

#include "models/providers/service.h"
#include "models/store/packing.h"
#include "models/store/runsql.h"

namespace runboard {
namespace {

std::string runConditions(const RunQuery &query, TextWriter &texts)
{
    // Spelled out for each case, so that SQLite can choose the fitting index.
    std::string where = "project = ?1";
    if (query.subset == RunQuery::Subset::Unfinished || query.subset == RunQuery::Subset::Live)
        where += " AND (details < 2 OR live)";
    if (query.subset == RunQuery::Subset::Live)
        where += " AND live";
    // A plus keeps SQLite from reading all of the project for the sake of its order.
    if (query.subset == RunQuery::Subset::LatestOfEachWorkflow)
        where = "+project = ?1 AND id IN (" + std::string(store::latestRunOfEachWorkflow) + ')';
    if (query.revisedAfter)
        where = '+' + where + " AND id IN (SELECT id FROM runs WHERE project = ?1 AND revision > "
            + std::to_string(*query.revisedAfter) + ')';
    if (query.workflowId)
        where += " AND workflow_id = " + std::to_string(texts.find(*query.workflowId).value_or(-1));
    if (query.branch)
        where += " AND branch = " + std::to_string(texts.find(*query.branch).value_or(-1));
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
        TextWriter texts(sql, m_project);
        Query rows(sql,
                   R"(
            SELECT remote_id, number, attempt, workflow_id, workflow, workflow_path, title, event, status, live, branch,
                   fork, commit_id, pull_request, actor, created, started, updated, url, handle, details, revision
            FROM runs WHERE )"
                       + runConditions(query, texts) + " ORDER BY created DESC, number DESC");
        const auto text = [&] { return textOf(rows.integer()); };

        std::vector<Run> runs;
        rows.with(m_project, query.since, query.number, query.id ? std::optional(query.id->value) : std::nullopt);
        while (runs.size() < query.limit && rows.nextRow()) {
            Run &run = runs.emplace_back(Run{
                .id = {rows.text()},
                .number = rows.integer(),
                .attempt = int(rows.integer()),
                .workflowId = text(),
                .workflow = text(),
                .workflowPath = text(),
                .title = text(),
                .event = text(),
                .status = statusOf(rows.integer(), textOf),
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
            if (query.accepts && !query.accepts(run))
                runs.pop_back();
        }
        return runs;
    });
}

Done RunReader::loadJobs(std::span<Run> runs, Depth depth)
{
    return m_database.read([&](SQLite::Database &sql) {
        TextReader textOf(sql, m_texts);
        Query find(sql, "SELECT id, artifacts_known FROM runs WHERE project = ? AND remote_id = ?");
        const std::string columns =
            "remote_id, attempt, name, status, created, started, completed, had_runner, is_report, labels, annotations, log_errors";
        Query rows(sql,
                   "SELECT " + columns + (depth == Depth::Jobs ? "" : ", runner, url, steps")
                       + " FROM jobs WHERE run = ? ORDER BY remote_id");
        size_t usualCount = 0;
        const auto text = [&] { return textOf(rows.integer()); };

        for (Run &run : runs) {
            if (!find.with(m_project, run.id.value).nextRow())
                continue;
            const qint64 row = find.integer();
            if (depth == Depth::Everything && find.flag())
                run.artifacts = artifactsOf(sql, row, textOf);

            run.jobs.clear();
            run.jobs.reserve(usualCount);
            for (rows.with(row); rows.nextRow();) {
                Job &job = run.jobs.emplace_back(Job{
                    JobId(rows.integer()), int(rows.integer()), text(), statusOf(rows.integer(), textOf),
                    rows.optionalTime(), rows.optionalTime(), rows.optionalTime(), rows.flag(), rows.flag(), text()});
                if (const QByteArray packed = rows.bytes(); !packed.isEmpty()) {
                    auto known = m_annotationLists.find(packed);
                    if (known == m_annotationLists.end())
                        known = m_annotationLists.insert(packed, packing::unpackAnnotations(packed, textOf));
                    job.annotations = *known;
                }
                if (const QByteArray packed = rows.bytes(); !packed.isEmpty()) {
                    job.logErrors = packing::unpackAnnotations(packed, textOf);
                    for (Annotation &error : *job.logErrors)
                        error.fromLog = true;
                }
                if (depth == Depth::Jobs)
                    continue;
                job.runner = text();
                job.url = packing::expandUrl(text(), {run.id, job.id});
                job.steps = packing::unpackSteps(rows.bytes(), job, textOf);
                for (Step &step : job.steps)
                    step.status = statusOf(step.status.raw);
            }
            usualCount = run.jobs.size();
        }
    });
}

Result<std::vector<PastTrouble>> RunReader::troubleBefore(Time time, const QString &workflowId, const QString &branch)
{
    return m_database.read([&](SQLite::Database &sql) {
        TextReader textOf(sql, m_texts);
        TextWriter texts(sql, m_project);
        const std::string ofTrack = "project = ?1 AND branch = ?2 AND workflow_id = ?3 AND runs.created < ?4";
        const auto ask = [&](Query &query) -> Query & {
            return query.with(m_project, texts.find(branch).value_or(-1), texts.find(workflowId).value_or(-1), time);
        };
        std::string harmless = "-1";
        Query statuses(sql, "SELECT DISTINCT status FROM runs WHERE " + ofTrack);
        for (ask(statuses); statuses.nextRow();) {
            const qint64 status = statuses.integer();
            if (statusOf(status, textOf).outcome >= Outcome::Passed)
                harmless += ',' + std::to_string(status);
        }

        Query rows(sql,
                   "SELECT DISTINCT event, jobs.name, jobs.status FROM runs LEFT JOIN jobs ON jobs.run = runs.id WHERE "
                       + ofTrack + " AND runs.status NOT IN (" + harmless + ") AND coalesce(jobs.status NOT IN ("
                       + harmless + "), details = 0)");
        std::vector<PastTrouble> troubles;
        for (ask(rows); rows.nextRow();) {
            const QString event = textOf(rows.integer());
            const QString job = textOf(rows.integer());
            const Outcome outcome = statusOf(rows.integer(), textOf).outcome;
            if (job.isEmpty() || isFailure(outcome))
                troubles.push_back({event, m_service ? m_service->triggerOf(event) : Trigger::Other, job});
        }
        return troubles;
    });
}

Result<std::set<Trigger>> RunReader::triggers()
{
    return m_database.read([this](SQLite::Database &sql) {
        TextReader textOf(sql, m_texts);
        Query rows(sql, "SELECT DISTINCT event FROM runs WHERE project = ?");
        std::set<Trigger> triggers;
        for (rows.with(m_project); m_service && rows.nextRow();)
            triggers.insert(m_service->triggerOf(textOf(rows.integer())));
        return triggers;
    });
}

Result<qint64> RunReader::count()
{
    return m_database.read([this](SQLite::Database &sql) {
        Query row(sql, "SELECT count(*) FROM runs WHERE project = ?");
        row.with(m_project).nextRow();
        return row.integer();
    });
}

Result<qint64> RunReader::revision()
{
    return m_database.read([this](SQLite::Database &sql) { return store::latestRevision(sql, m_project); });
}

void RunReader::forgetTexts()
{
    m_texts.clear();
    m_annotationLists.clear();
}

const Status &RunReader::statusOf(qint64 text, TextReader &textOf)
{
    const auto known = m_statuses.constFind(text);
    return known != m_statuses.cend() ? *known : *m_statuses.insert(text, statusOf(textOf(text)));
}

Status RunReader::statusOf(const QString &raw) const
{
    return {raw, m_service ? m_service->outcomeOf(raw) : Outcome::Unknown};
}

} // namespace runboard
