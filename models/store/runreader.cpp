#include "models/store/runreader.h"

#include "models/store/encoding/testpacking.h"
#include "models/store/packing.h"
#include "models/store/query.h"

namespace runboard {
namespace {

constexpr auto selectRuns = R"(
    SELECT remote_id, number, attempt, workflow_id, workflow, workflow_path, title, event, status, live, branch,
           fork, commit_id, pull_request, actor, created, started, updated, url, handle, details, revision
    FROM runs )";

/// Left to itself, SQLite takes `runs_by_time` for the sake of ORDER BY, and so scans the whole project.
const char *narrowestIndex(const RunQuery &query)
{
    if (query.subset != RunQuery::Subset::All || query.id)
        return nullptr;
    if (query.revisions)
        return "runs_by_revision";
    if (query.commit)
        return "runs_by_commit";
    if (query.pullRequest)
        return "runs_by_pull";
    if (query.updated)
        return "runs_by_update";
    return query.branch ? "runs_by_branch" : nullptr;
}

std::string runConditions(const RunQuery &query, TextWriter &texts)
{
    const char *index = narrowestIndex(query);
    std::string where = (index ? "INDEXED BY " + std::string(index) : "") + " WHERE ";
    // Unary + stops SQLite from choosing the project's index for ORDER BY.
    if (query.subset == RunQuery::Subset::LatestOfEachWorkflow)
        where += "+project = ?1 AND id IN (" + std::string(store::latestRunOfEachWorkflow) + ')';
    else if (query.subset == RunQuery::Subset::LatestOfEachBranch)
        where +=
            "+project = ?1 AND id IN (SELECT id FROM (SELECT id, max(created) FROM runs INDEXED BY runs_by_branch WHERE project = ?1 GROUP BY branch))";
    else
        where += "project = ?1";
    if (query.subset == RunQuery::Subset::Unfinished || query.subset == RunQuery::Subset::Live)
        where += " AND (details < 2 OR live)";
    if (query.subset == RunQuery::Subset::Live)
        where += " AND live";

    const auto require = [&](const char *comparison, qint64 value) {
        where.append(" AND ").append(comparison).append(std::to_string(value));
    };
    for (const auto &[comparison, text] :
         {std::pair("workflow_id = ", query.workflowId), std::pair("branch = ", query.branch),
          std::pair("commit_id = ", query.commit)}) {
        if (text)
            require(comparison, texts.find(*text).value_or(-1));
    }
    if (query.created) {
        require("created >= ", epochSeconds(query.created->from));
        require("created < ", epochSeconds(query.created->to));
    }
    if (query.revisions) {
        require("revision > ", query.revisions->first);
        require("revision <= ", query.revisions->second);
    }
    if (query.updated) {
        require("updated >= ", epochSeconds(query.updated->from));
        require("updated < ", epochSeconds(query.updated->to));
    }
    if (query.pullRequest)
        require("pull_request = ", *query.pullRequest);
    return where + (query.id ? " AND remote_id = ?2" : " AND ?2 IS NULL");
}

std::vector<StoredReport> testReportsOf(SqlConnection &sql, qint64 row, TextReader &textOf)
{
    Query rows(sql, R"(
        SELECT id, artifact, name, path, created, attempt, job, list, tests, failures, errors, flaky, skipped, troubles, problem
        FROM test_reports WHERE run = ? AND (tests > 0 OR problem <> '') ORDER BY id)");
    const auto job = [&] {
        const std::optional<qint64> id = rows.optionalInteger();
        return id ? std::optional(JobId(*id)) : std::nullopt;
    };
    const auto troubles = [&] {
        const QByteArray bytes = rows.bytes();
        return bytes.isEmpty() ? std::vector<TestCase>() : packing::unpackTroubles(bytes);
    };
    std::vector<StoredReport> reports;
    for (rows.with(row); rows.nextRow();)
        reports.push_back({rows.integer(),
                           {rows.text(), textOf(rows.integer()), textOf(rows.integer()), rows.optionalTime(),
                            int(rows.integer()), job()},
                           rows.integer(),
                           {rows.integer(), rows.integer(), rows.integer(), rows.integer(), rows.integer()},
                           troubles(),
                           rows.text()});
    return reports;
}

std::vector<Artifact> artifactsOf(SqlConnection &sql, qint64 row, TextReader &textOf)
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
    , m_server(project.server)
    , m_vocabulary(database.vocabularyOf(project.provider))
{
}

Result<std::vector<Run>> RunReader::runs(const RunQuery &query)
{
    return m_database.read([&](SqlConnection &sql) {
        TextReader textOf(sql, m_texts);
        TextWriter texts(sql, m_project);
        Query rows(sql, selectRuns + runConditions(query, texts) + " ORDER BY created DESC, number DESC");
        std::vector<Run> runs;
        rows.with(m_project, query.id ? std::optional(query.id->value) : std::nullopt);
        while (runs.size() < query.limit && rows.nextRow())
            runs.push_back(runIn(rows, textOf));
        return runs;
    });
}

Result<std::vector<Run>> RunReader::runsWith(std::span<const RunId> ids)
{
    return m_database.read([&](SqlConnection &sql) {
        TextReader textOf(sql, m_texts);
        Query row(sql, selectRuns + std::string("WHERE project = ? AND remote_id = ?"));
        std::vector<Run> runs;
        for (const RunId &id : ids) {
            if (row.with(m_project, id.value).nextRow())
                runs.push_back(runIn(row, textOf));
        }
        return runs;
    });
}

Run RunReader::runIn(Query &row, TextReader &textOf)
{
    const auto text = [&] { return textOf(row.integer()); };
    Run run{
        .id = {row.text()},
        .number = row.integer(),
        .attempt = int(row.integer()),
        .workflowId = text(),
        .workflow = text(),
        .workflowPath = text(),
        .title = text(),
        .event = text(),
        .status = statusOf(row.integer(), textOf),
        .live = row.flag(),
        .branch = text(),
        .fork = text(),
        .commit = text(),
        .pullRequest = row.optionalInteger(),
        .actor = text(),
        .created = row.time(),
        .started = row.optionalTime(),
        .updated = row.time(),
        .url = text(),
        .handle = row.text(),
        .fetchState = FetchState(row.integer()),
        .revision = row.integer(),
    };
    run.url = packing::expandUrl(run.url, {run.id});
    run.trigger = m_vocabulary.isChore(run.workflowPath) ? Trigger::Other : m_vocabulary.triggerOf(run.event);
    return run;
}

Done RunReader::loadJobs(std::span<Run> runs, Depth depth)
{
    return m_database.read([&](SqlConnection &sql) {
        TextReader textOf(sql, m_texts);
        Query find(sql, R"(
            SELECT id, artifacts_known, (SELECT state FROM test_scans WHERE run = runs.id AND test_scans.updated = runs.updated),
                   EXISTS (SELECT 1 FROM test_reports WHERE run = runs.id AND troubles IS NOT NULL)
            FROM runs WHERE project = ? AND remote_id = ?)");
        const std::string columns =
            "remote_id, attempt, name, status, created, started, completed, had_runner, is_report, labels, annotations, carried_to, stop, stopped_by, stage, needs, runner";
        Query rows(sql,
                   "SELECT " + columns + (depth == Depth::Everything ? ", url, steps" : "")
                       + " FROM jobs WHERE run = ? ORDER BY remote_id");
        Query logs(sql, "SELECT job, started, state, iif(length(text) > 0, id, 0) FROM excerpts WHERE run = ?");
        size_t usualCount = 0;
        const auto text = [&] { return textOf(rows.integer()); };

        for (Run &run : runs) {
            if (!find.with(m_project, run.id.value).nextRow())
                continue;
            const qint64 row = find.integer();
            if (find.flag() && depth == Depth::Everything)
                run.artifacts = artifactsOf(sql, row, textOf);
            run.testScan = TestScan(find.integer());
            if (find.flag() || depth != Depth::Jobs)
                run.testReports = testReportsOf(sql, row, textOf);

            run.jobs.clear();
            run.jobs.reserve(usualCount);
            QHash<std::pair<QString, bool>, bool> hostedByLabels;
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

                job.carriedTo = int(rows.integer());
                job.stop = {.raw = text(), .by = text()};
                if (!job.stop.raw.isEmpty())
                    job.stop.cause = m_vocabulary.causeOf(job.stop.raw);
                job.stage = text();
                if (const qint64 needs = rows.integer(); needs > 0)
                    job.needs = textOf(needs).split(u'\n');
                const qint64 runner = rows.integer();
                if (depth != Depth::Jobs || job.status.outcome != Outcome::Passed)
                    job.runner = textOf(runner);
                // Each of GitHub's runners has a name of its own, so looking up all would be slow.
                auto hosted = hostedByLabels.find({job.labels, runner != 0});
                if (hosted == hostedByLabels.end())
                    hosted = hostedByLabels.insert({job.labels, runner != 0},
                                                   m_vocabulary.isHostedRunner(m_server, textOf(runner)));
                job.isHosted = *hosted && !job.isReport;
                if (depth != Depth::Everything)
                    continue;
                job.url = packing::expandUrl(text(), {run.id, job.id});
                job.steps = packing::unpackSteps(rows.bytes(), job, textOf);
                for (Step &step : job.steps)
                    step.status.outcome = m_vocabulary.outcomeOf(step.status.raw);
            }
            for (logs.with(row); logs.nextRow();) {
                const auto id = JobId(logs.integer());
                const auto job = std::ranges::lower_bound(run.jobs, id, {}, &Job::id);
                if (job != run.jobs.end() && job->id == id && job->started == logs.optionalTime())
                    job->log = {StoredLog::State(logs.integer()), logs.integer()};
            }
            usualCount = run.jobs.size();
        }
    });
}

Result<std::pair<RunCensus, qint64>> RunReader::census()
{
    return m_database.read([this](SqlConnection &sql) {
        Query row(sql, "SELECT " + std::string(RunCensus::sql) + " FROM runs WHERE project = ?");
        row.with(m_project).nextRow();
        return std::pair(RunCensus{row.integer(), row.integer()}, store::latestRevision(sql, m_project));
    });
}

Result<std::optional<RunId>> RunReader::runOfJob(JobId job)
{
    return m_database.read([&](SqlConnection &sql) {
        Query row(
            sql,
            "SELECT remote_id FROM runs WHERE project = ? AND EXISTS (SELECT 1 FROM jobs WHERE run = runs.id AND jobs.remote_id = ?) ORDER BY created DESC LIMIT 1");
        return row.with(m_project, qint64(job)).nextRow() ? std::optional(RunId{row.text()}) : std::nullopt;
    });
}

Result<std::optional<Time>> RunReader::firstCreated()
{
    return m_database.read([this](SqlConnection &sql) {
        Query row(sql, "SELECT min(created) FROM runs WHERE project = ?");
        row.with(m_project).nextRow();
        return row.optionalTime();
    });
}

Result<qint64> RunReader::revision()
{
    return m_database.read([this](SqlConnection &sql) { return store::latestRevision(sql, m_project); });
}

Result<qint64> RunReader::revisionAfter(qint64 start, int count)
{
    return m_database.read([&](SqlConnection &sql) {
        Query row(sql,
                  "SELECT revision FROM runs WHERE project = ? AND revision > ? ORDER BY revision LIMIT 1 OFFSET ?");
        return row.with(m_project, start, count).nextRow() ? row.integer() : store::latestRevision(sql, m_project);
    });
}

const Status &RunReader::statusOf(qint64 text, TextReader &textOf)
{
    if (const auto known = m_statuses.constFind(text); known != m_statuses.cend())
        return *known;
    const QString raw = textOf(text);
    return *m_statuses.insert(text, {raw, m_vocabulary.outcomeOf(raw)});
}

Result<std::optional<Time>> RunReader::lastCreated()
{
    return runs({.limit = 1}).map([](const std::vector<Run> &latest) {
        return latest.empty() ? std::nullopt : std::optional(latest.front().created);
    });
}

} // namespace runboard
