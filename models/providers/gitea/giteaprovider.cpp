#include "models/providers/gitea/giteaprovider.h"

#include "models/net/parallel.h"
#include "models/providers/github/githubjson.h"

#include <QRegularExpression>
#include <QUrlQuery>

namespace runboard {
namespace {

constexpr int giteaPageSize = 50;

/// Gitea's own folder. It also runs the files in GitHub's.
QString giteaWorkflowPath(const QString &file)
{
    return u".gitea/workflows/"_s + file;
}

/// Unset times read as 1970, or as the year 1.
std::optional<Time> ifSet(std::optional<Time> time)
{
    return time > Time() + 48h ? time : std::nullopt;
}

/// A run has no time of creation, and one that never started has none at all.
std::optional<Time> giteaRunTime(const Json &run)
{
    const std::optional<Time> started = ifSet(run["started_at"].time());
    return started ? started : ifSet(run["completed_at"].time()).value_or(systemTime());
}

RestApi::Paging giteaPaging(const std::string &key)
{
    return {key, [key](const QUrl &url, const Json &body) -> std::optional<QUrl> {
                // A server may allow fewer to a page than were asked for.
                const qint64 page = QUrlQuery(url).queryItemValue(u"page"_s).toLongLong();
                if (page * std::ssize(body[key].items()) >= body["total_count"].integer())
                    return std::nullopt;
                return withQuery(
                    url, {{u"limit"_s, QString::number(giteaPageSize)}, {u"page"_s, QString::number(page + 1)}});
            }};
}

std::optional<Run> parseGiteaRun(const Json &body)
{
    static const QRegularExpression pullRef(uR"(@refs/pull/(\d+)/)"_s);
    if (!body["id"].integer())
        return std::nullopt;
    const QString file = body["path"].text().section(u'@', 0, 0);
    const std::optional<Time> started = ifSet(body["started_at"].time());
    Run run{.id = {body["id"].id()},
            .number = body["run_number"].integer().value_or(0),
            .workflowId = file,
            .workflow = file,
            .workflowPath = giteaWorkflowPath(file),
            .title = body["display_title"].text(),
            .event = body["event"].text(),
            .trigger = github::triggerOf(body["event"].text()),
            .status = github::statusOf(body),
            .live = body["status"].text() != u"completed",
            .branch = body["head_branch"].text(),
            .commit = body["head_sha"].text(),
            .actor = body["actor"]["login"].text(),
            .created = *giteaRunTime(body),
            .started = started,
            .updated = std::max(started, ifSet(body["completed_at"].time())).value_or(Time()),
            .url = body["html_url"].text()};
    if (const QRegularExpressionMatch match = pullRef.match(body["path"].text()); match.hasMatch())
        run.pullRequest = match.captured(1).toLongLong();
    // A pull request or a tag has none.
    if (run.branch.isEmpty())
        run.branch =
            run.pullRequest ? u"pull/%1"_s.arg(*run.pullRequest) : body["path"].text().section(u"@refs/tags/"_s, 1);
    return run;
}

std::optional<Job> parseGiteaJob(const Json &body)
{
    Result<Job> job = github::parseJob(body);
    if (!job)
        return std::nullopt;
    // A re-run replaces the job, so there is only ever one attempt.
    job->attempt = 1;
    job->isReport = false;
    for (std::optional<Time> *time : {&job->created, &job->started, &job->completed})
        *time = ifSet(*time);
    job->hadRunner = job->started.has_value();
    // Some versions give every step the status of its job, which would blame the first.
    const bool repeatsItsJob = job->steps.size() > 1
        && std::ranges::all_of(job->steps, [](const Step &step) { return isFailure(step.status.outcome); });
    if (repeatsItsJob)
        job->steps.clear();
    for (Step &step : job->steps) {
        step.started = ifSet(step.started);
        step.completed = ifSet(step.completed);
    }
    return std::move(*job);
}

std::vector<Run> giteaRuns(const std::vector<Json> &items)
{
    return parsedEach(items, parseGiteaRun);
}

} // namespace

GiteaProvider::GiteaProvider(const Project &project, const Connection &connection)
    : RestProvider(project, RestApi(QUrl(project.server.toString() + u"/api/v1"_s), connection))
{
}

QUrl GiteaProvider::at(const QString &path, const QueryItems &query) const
{
    return api().url(u"/repos/"_s + encodedPath(project().name) + path, query);
}

QUrl GiteaProvider::firstPage(const QString &path) const
{
    return at(path, {{u"limit"_s, QString::number(giteaPageSize)}, {u"page"_s, u"1"_s}});
}

Result<Project> GiteaProvider::describe(const Call &call)
{
    return adopt(api().object(at({}), call, "full_name").and_then([this](const Json &body) {
        return github::parseRepository(body, project());
    }));
}

Result<std::vector<Workflow>> GiteaProvider::workflows(const Call &call)
{
    return orNothing(api().object(at(u"/actions/workflows"_s), call)).map([](const Json &body) {
        std::vector<Workflow> known = github::parseWorkflows(body).value_or(github::Page<Workflow>()).items;
        // Runs name their workflow by its file alone.
        for (Workflow &workflow : known)
            workflow.name = workflow.id;
        return known;
    });
}

Result<LatestRuns> GiteaProvider::latestRuns(const Call &call)
{
    return api()
        .page(firstPage(u"/actions/runs"_s), giteaPaging("workflow_runs"), call)
        .map([](const RestApi::Page &page) { return LatestRuns{giteaRuns(page.items), page.next.has_value()}; });
}

RunListing GiteaProvider::runsCreatedIn(const RunSpan &span, const Call &call)
{
    return runsIn(stillChanging(span, Days(7)), firstPage(u"/actions/runs"_s), giteaPaging("workflow_runs"),
                  giteaRunTime, giteaRuns, call);
}

Result<Run> GiteaProvider::run(const RunId &id, const Call &call)
{
    return api().object(at(u"/actions/runs/"_s + encoded(id.value)), call, "id").and_then([](const Json &body) {
        return required(parseGiteaRun(body));
    });
}

Result<std::vector<Job>> GiteaProvider::jobs(const Run &run, const Call &call)
{
    return api()
        .list(firstPage(u"/actions/runs/%1/jobs"_s.arg(encoded(run.id.value))), giteaPaging("jobs"), call)
        .map([](const std::vector<Json> &items) { return parsedEach(items, parseGiteaJob); });
}

Result<std::vector<Artifact>> GiteaProvider::artifacts(const Run &run, const Call &call)
{
    return api()
        .list(firstPage(u"/actions/runs/%1/artifacts"_s.arg(encoded(run.id.value))), giteaPaging("artifacts"), call)
        .map([](const std::vector<Json> &items) {
            return parsedEach(items, [](const Json &item) { return std::optional(github::artifactOf(item)); });
        });
}

std::vector<Result<QString>> GiteaProvider::files(std::span<const FileAtCommit> files, const Call &call)
{
    return inParallel(files, [&](const FileAtCommit &file) {
        const auto read = [&](const QString &path) {
            return api().bytes(at(u"/raw/"_s + encodedPath(path), {{u"ref"_s, file.commit}}), call);
        };
        return read(file.path)
            .or_else([&](const Error &) { return read(u".github/workflows/"_s + file.path.section(u'/', -1)); })
            .map([](const QByteArray &bytes) { return QString::fromUtf8(bytes); });
    });
}

Result<QByteArray> GiteaProvider::log(const Run & /*run*/, const Job &job, const Call &call)
{
    return api().bytes(at(u"/actions/jobs/%1/logs"_s.arg(qint64(job.id))), call);
}

Result<QByteArray> GiteaProvider::download(const Artifact &artifact, qint64 maxBytes, const Call &call)
{
    return api().bytes(at(u"/actions/artifacts/%1/zip"_s.arg(encoded(artifact.id))), call, maxBytes);
}

Result<std::vector<Commit>> GiteaProvider::commitsBetween(const QString &base, const QString &head, const Call &call)
{
    return api()
        .object(at(u"/compare/%1...%2"_s.arg(encoded(base), encoded(head))), call)
        .and_then(github::parseComparison)
        .map([](const github::Page<Commit> &page) {
            return std::vector<Commit>(page.items.rbegin(), page.items.rend());
        });
}

Done GiteaProvider::act(Action /*action*/, const Link & /*target*/, const Call & /*call*/)
{
    return failure(Error::Kind::Forbidden, Tr::tr("Gitea's API can neither re-run nor cancel."));
}

} // namespace runboard
