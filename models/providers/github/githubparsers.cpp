#include "models/providers/github/githubparsers.h"

#include "models/providers/github/githubjson.h"

namespace runboard::github {
namespace {

/// GitHub also lists pull requests that merely share the branch or the commit, even those of other repositories.
std::optional<qint64> pullRequestOf(const Json &run)
{
    for (const Json &pull : run["pull_requests"].items()) {
        if (pull["base"]["repo"]["id"].integer() == run["repository"]["id"].integer()
            && pull["head"]["repo"]["id"].integer() == run["head_repository"]["id"].integer()
            && pull["head"]["ref"].text() == run["head_branch"].text())
            return pull["number"].integer();
    }
    return std::nullopt;
}

Annotation annotationOf(const Json &object, const QString &level, std::optional<qint64> line)
{
    Annotation annotation{.message = object["message"].text(), .title = object["title"].text()};
    if (level == u"failure")
        annotation.level = Annotation::Level::Failure;
    else if (level == u"warning")
        annotation.level = Annotation::Level::Warning;
    // ".github" stands for "no file", and its line is one of the log.
    if (const QString path = object["path"].text(); path != u".github" && !path.isEmpty()) {
        annotation.path = path;
        if (line.value_or(0) > 0)
            annotation.line = int(*line);
    }
    return annotation;
}

SuitePage suiteOf(const Json &checkRuns)
{
    SuitePage page;
    for (const Json &checkRun : checkRuns["nodes"].items()) {
        const Json connection = checkRun["annotations"];
        QList<Annotation> annotations;
        for (const Json &node : connection["nodes"].items()) {
            if (node.isObject())
                annotations.append(annotationOf(node, node["annotationLevel"].text().toLower(),
                                                node["location"]["start"]["line"].integer()));
        }
        // A job that came only in part is left for REST.
        if (const auto id = checkRun["databaseId"].integer();
            id && connection["totalCount"].integer() == annotations.size())
            page.byJob.emplace(JobId(*id), annotations);
    }
    if (checkRuns["pageInfo"]["hasNextPage"].isTrue())
        page.cursor = checkRuns["pageInfo"]["endCursor"].text();
    return page;
}

} // namespace

Outcome outcomeOf(const QString &rawStatus)
{
    static const QHash<QString, Outcome> outcomes{
        {u"success"_s, Outcome::Passed},
        {u"failure"_s, Outcome::Failed},
        {u"startup_failure"_s, Outcome::Failed},
        {u"timed_out"_s, Outcome::TimedOut},
        {u"cancelled"_s, Outcome::Cancelled},
        {u"skipped"_s, Outcome::Skipped},
        {u"neutral"_s, Outcome::Skipped},
        {u"action_required"_s, Outcome::Waiting},
        {u"waiting"_s, Outcome::Waiting},
        {u"requested"_s, Outcome::Queued},
        {u"pending"_s, Outcome::Queued},
        {u"queued"_s, Outcome::Queued},
        {u"in_progress"_s, Outcome::Running},
        // Of commit statuses and deployments.
        {u"error"_s, Outcome::Failed},
        {u"expected"_s, Outcome::Queued},
        {u"inactive"_s, Outcome::Skipped},
    };
    return outcomes.value(rawStatus, Outcome::Unknown);
}

Trigger triggerOf(const QString &event)
{
    if (event == u"push")
        return Trigger::Push;
    if (event == u"schedule")
        return Trigger::Schedule;
    if (event == u"workflow_dispatch" || event == u"repository_dispatch" || event == u"release")
        return Trigger::Manual;
    if (event == u"workflow_run")
        return Trigger::Follower;
    if (event == u"merge_group")
        return Trigger::MergeQueue;
    if (event == u"create" || event == u"dynamic" || event.startsWith(u"deployment"))
        return Trigger::OfCommit;
    return event.startsWith(u"pull_request") ? Trigger::PullRequest : Trigger::Other;
}

Result<Project> parseRepository(const Json &body, Project known)
{
    if (!body["id"].integer() || body["full_name"].text().isEmpty())
        return lacks(u"full_name"_s);
    known.remoteId = body["id"].id();
    known.name = body["full_name"].text();
    known.url = QUrl(body["html_url"].text());
    known.defaultBranch = body["default_branch"].text();
    known.archived = body["archived"].isTrue();
    known.isPublic = body["private"].isBool() && !body["private"].isTrue();
    known.canWrite =
        body["permissions"].isObject() ? std::optional(body["permissions"]["push"].isTrue()) : std::nullopt;
    return known;
}

Result<Page<Workflow>> parseWorkflows(const Json &body)
{
    return pageOf<Workflow>(body, "workflows", [](const Json &object) {
        const QString state = object["state"].text();
        return Workflow{object["id"].id(), object["name"].text(), object["path"].text(),
                        state != u"deleted" && !state.startsWith(u"disabled"), state == u"disabled_inactivity"};
    });
}

Result<Run> parseRun(const Json &body)
{
    const std::optional<Time> created = body["created_at"].time();
    if (!body["id"].integer())
        return lacks(u"id"_s);
    if (!created)
        return lacks(u"created_at"_s);

    Run run;
    run.id = {body["id"].id()};
    run.number = body["run_number"].integer().value_or(0);
    run.attempt = int(std::clamp<qint64>(body["run_attempt"].integer().value_or(1), 1, 1000));
    run.workflowId = body["workflow_id"].id();
    run.workflow = body["name"].text();
    run.workflowPath = body["path"].text().section(u'@', 0, 0);
    run.title = body["display_title"].text();
    if (run.title.isEmpty())
        run.title = firstLine(body["head_commit"]["message"].text());
    run.event = body["event"].text();
    run.trigger = triggerOf(run.event);
    run.status = statusOf(body);
    run.live = body["status"].text() != u"completed" && body["conclusion"].text() != run.status.raw;
    run.branch = body["head_branch"].text();
    if (body["head_repository"].isObject() || run.trigger == Trigger::PullRequest)
        run.fork = forkOf(body["head_repository"], body["repository"]);
    run.commit = body["head_sha"].text();
    if (run.trigger == Trigger::PullRequest)
        run.pullRequest = pullRequestOf(body);
    run.actor = body["actor"]["login"].text();
    run.created = *created;
    run.started = body["run_started_at"].time();
    run.updated = body["updated_at"].time().value_or(*created);
    run.url = body["html_url"].text();
    run.handle = body["check_suite_id"].id() + u' ' + body["check_suite_node_id"].text();
    return run;
}

Result<Page<Run>> parseRuns(const Json &body)
{
    return pageOf<Run>(body, "workflow_runs", parseRun);
}

Result<Job> parseJob(const Json &body)
{
    const std::optional<qint64> id = body["id"].integer();
    if (!id)
        return lacks(u"id"_s);

    Job job;
    job.id = JobId(*id);
    job.attempt = int(std::clamp<qint64>(body["run_attempt"].integer().value_or(1), 1, 1000));
    job.name = body["name"].text();
    job.status = statusOf(body);
    job.created = body["created_at"].time();
    job.started = body["started_at"].time();
    job.completed = body["completed_at"].time();
    job.labels = body["labels"].texts().join(u", ");
    job.runner = body["runner_name"].text();
    job.url = body["html_url"].text();
    for (const Json &step : body["steps"].items())
        job.steps.push_back({int(step["number"].integer().value_or(0)), step["name"].text(), statusOf(step),
                             step["started_at"].time(), step["completed_at"].time()});

    const Outcome outcome = job.status.outcome;
    job.hadRunner = outcome != Outcome::Skipped && (!job.runner.isEmpty() || !job.steps.empty());
    // Test-report actions publish check runs, which GitHub lists as if they were jobs.
    job.isReport = !job.hadRunner && job.labels.isEmpty() && job.completed && job.started == job.completed
        && (isDecided(outcome) || job.status.raw == u"neutral");
    return job;
}

Result<Page<Job>> parseJobs(const Json &body)
{
    return pageOf<Job>(body, "jobs", parseJob);
}

Result<Page<AnnotationCount>> parseCheckRuns(const Json &body)
{
    return pageOf<AnnotationCount>(body, "check_runs", [](const Json &object) {
        return AnnotationCount{JobId(object["id"].integer().value_or(0)),
                               object["output"]["annotations_count"].integer().value_or(1)};
    });
}

Result<Page<Annotation>> parseAnnotations(const Json &body)
{
    return pageOf<Annotation>(body, {}, [](const Json &object) {
        return annotationOf(object, object["annotation_level"].text(), object["start_line"].integer());
    });
}

Result<Page<Artifact>> parseArtifacts(const Json &body)
{
    return pageOf<Artifact>(body, "artifacts", artifactOf);
}

Result<Page<Commit>> parseComparison(const Json &body)
{
    return pageOf<Commit>(body, "commits", [](const Json &object) {
        const QString login = object["author"]["login"].text();
        return Commit{object["sha"].text(), firstLine(object["commit"]["message"].text()),
                      login.isEmpty() ? object["commit"]["author"]["name"].text() : login};
    });
}

Result<std::vector<SuitePage>> parseSuites(const Json &body, size_t count)
{
    return graphQlData(body).map([count](const Json &data) {
        std::vector<SuitePage> suites;
        suites.reserve(count);
        for (size_t index = 0; index < count; ++index)
            suites.push_back(suiteOf(data["s" + std::to_string(index)]["checkRuns"]));
        return suites;
    });
}

QString suiteRestId(const Run &run)
{
    return run.handle.section(u' ', 0, 0);
}

QString suiteNodeId(const Run &run)
{
    return run.handle.section(u' ', 1);
}

} // namespace runboard::github
