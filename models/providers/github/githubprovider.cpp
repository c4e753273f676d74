#include "models/providers/github/githubprovider.h"

#include "models/formats/log.h"
#include "models/providers/github/githubcodehostparsers.h"
#include "models/providers/github/githubfiles.h"

namespace runboard {
namespace {

/// A filtered list silently ends here.
constexpr qint64 filteredListCap = 1000;

} // namespace

GitHubProvider::GitHubProvider(Project project, const Connection &connection, QString tokenAdvice)
    : m_project(std::move(project))
    , m_tokenAdvice(std::move(tokenAdvice))
    , m_api(m_project, connection)
    , m_annotations(m_api, hints())
{
}

Result<Project> GitHubProvider::describe(const Call &call)
{
    const auto parse = [this](const Json &body) { return github::parseRepository(body, m_project); };
    ApiRequest request = m_api.poll({});
    Result<Project> project = m_api.fetch(request, call, parse);
    if (project && !m_project.remoteId.isEmpty() && project->remoteId != m_project.remoteId) {
        // Ours was renamed, and another repository has taken the old name.
        request.http.url = m_api.restUrl(u"/repositories/"_s + m_project.remoteId);
        project = m_api.fetch(request, call, parse);
    }
    if (!project)
        return failure(withAdvice(project.error()));
    m_project = *project;
    m_api.setRepository(project->name);
    return project;
}

Error GitHubProvider::withAdvice(Error error) const
{
    const bool hasToken = m_api.client().hasToken();
    if (error.kind == Error::Kind::NotFound) {
        const QString host = hostAndPort(m_project.server);
        error.message = hasToken
            ? Tr::tr(
                  "%1 was not found on %2 (404). Check the spelling, that the token may read it, and that it is authorised for the organisation's single sign-on, if there is one.")
                  .arg(m_project.name, host)
            : Tr::tr("%1 was not found on %2 (404). Check the spelling; a private repository needs a token.")
                  .arg(m_project.name, host);
    }
    if (!hasToken && (error.kind == Error::Kind::NotFound || error.kind == Error::Kind::Unauthorized))
        error.message += u' ' + m_tokenAdvice;
    return error;
}

Result<std::vector<Workflow>> GitHubProvider::workflows(const Call &call)
{
    return m_api.allPages(m_api.poll(u"/actions/workflows"_s, {perPage()}), call, github::parseWorkflows);
}

Result<LatestRuns> GitHubProvider::latestRuns(const Call &call)
{
    LatestRuns latest;
    std::optional<ApiRequest> request = m_api.poll(u"/actions/runs"_s, {perPage()});
    while (request && latest.runs.size() < 100) {
        auto page = m_api.nextPage(request, call, github::parseRuns);
        if (!page)
            return failure(page.error());
        std::ranges::move(page->items, std::back_inserter(latest.runs));
    }
    latest.hasOlder = request.has_value();
    return latest;
}

Result<std::vector<Run>> GitHubProvider::liveRuns(const Call &call)
{
    std::vector<Run> live;
    for (const QString &status : {u"in_progress"_s, u"queued"_s}) {
        auto runs =
            m_api.allPages(m_api.poll(u"/actions/runs"_s, {{u"status"_s, status}, perPage()}), call, github::parseRuns);
        if (!runs)
            return runs;
        std::ranges::move(*runs, std::back_inserter(live));
    }
    return live;
}

RunListing GitHubProvider::runsCreatedIn(const RunSpan &span, const Call &call)
{
    // GitHub includes both ends.
    QueryItems query{{u"created"_s, isoText(span.created.from) + u".."_s + isoText(span.created.to - 1s)}, perPage()};
    if (!span.branch.isEmpty())
        query.append({u"branch"_s, span.branch});
    const ApiRequest first = m_api.poll(u"/actions/runs"_s, query);
    std::vector<Run> runs;
    std::optional<ApiRequest> request = first;
    std::optional<qint64> total;
    for (int restarts = 0; request && std::ssize(runs) < 4 * filteredListCap;) {
        auto page = m_api.nextPage(request, call, github::parseRuns);
        if (!page)
            return {std::move(runs), true, page.error()};
        std::ranges::move(page->items, std::back_inserter(runs));
        if (request && runs.size() >= span.enough)
            return {std::move(runs), true};
        if (page->total >= filteredListCap && span.created.to - span.created.from > 1s)
            return runsInHalves(span, std::move(runs), call);
        // A deletion pulls runs back onto pages that were already read.
        if (page->total < std::exchange(total, page->total) && ++restarts <= 2)
            request = first;
    }
    return {std::move(runs)};
}

RunListing GitHubProvider::runsInHalves(const RunSpan &span, std::vector<Run> newest, const Call &call)
{
    const auto [from, to] = span.created;
    const Time middle = from + (to - from) / 2;
    RunListing all = runsCreatedIn({{middle, to}, span.branch, span.enough}, call);
    if (!all.isCut) {
        RunListing older = runsCreatedIn({{from, middle}, span.branch, span.enough}, call);
        std::ranges::move(older.runs, std::back_inserter(all.runs));
        all = {std::move(all.runs), older.isCut, older.error};
    }
    if (all.isCut && all.runs.size() < newest.size())
        all.runs = std::move(newest);
    return all;
}

Result<std::optional<std::vector<Run>>> GitHubProvider::runsOfCommit(const QString &commit, const Call &call)
{
    return m_api.allPages(m_api.poll(u"/actions/runs"_s, {{u"head_sha"_s, commit}, perPage()}), call,
                          github::parseRuns);
}

Result<Run> GitHubProvider::run(const RunId &id, const Call &call)
{
    return m_api.fetch(m_api.poll(u"/actions/runs/"_s + id.value), call, github::parseRun);
}

Result<std::vector<Job>> GitHubProvider::jobs(const Run &run, const Call &call)
{
    const auto list = [&](int pageSize, int tries) {
        ApiRequest request =
            m_api.get(u"/actions/runs/%1/jobs"_s.arg(run.id.value), {{u"filter"_s, u"all"_s}, perPage(pageSize)});
        request.polled = run.live;
        request.tries = tries;
        return m_api.allPages(request, call, github::parseJobs);
    };
    const auto settled = [](const Result<std::vector<Job>> &jobs) { return jobs || !jobs.error().isTransient(); };

    // The lists of large runs can fail every time at 100 a page, and work in smaller pages.
    if (m_heavyJobLists < HostGate::maxConcurrent) {
        auto jobs = list(100, 1);
        if (settled(jobs)) {
            m_heavyJobLists = 0;
            return jobs;
        }
        ++m_heavyJobLists;
    }
    auto jobs = list(50, 2);
    return settled(jobs) ? jobs : list(30, 5);
}

std::vector<RunAnnotations> GitHubProvider::annotations(std::span<const Run> runs, std::optional<int> jobLimit,
                                                        const Call &call)
{
    return m_annotations.fetch(runs, jobLimit, call);
}

Result<std::vector<Artifact>> GitHubProvider::artifacts(const Run &run, const Call &call)
{
    auto artifacts = m_api.allPages(m_api.poll(u"/actions/runs/%1/artifacts"_s.arg(run.id.value), {perPage()}), call,
                                    github::parseArtifacts);
    if (artifacts) {
        for (Artifact &artifact : *artifacts)
            artifact.url = run.url + u"/artifacts/"_s + artifact.id;
    }
    return artifacts;
}

std::vector<Result<QString>> GitHubProvider::files(std::span<const FileAtCommit> files, const Call &call)
{
    return github::fetchFiles(m_api, m_project.name, files, call);
}

Result<QByteArray> GitHubProvider::log(const Run & /*run*/, const Job &job, const Call &call)
{
    constexpr Days usualRetention(90);
    QString whenGone = Tr::tr("GitHub gives out a log once its job has ended.");
    if (job.isOver() && job.completed && job.completed < systemTime() - usualRetention)
        whenGone = Tr::tr("The log has expired. GitHub keeps logs for 90 days, unless the repository says otherwise.");
    else if (job.isOver())
        whenGone =
            Tr::tr("GitHub has no log of this job. It was never written, as for some cancelled jobs, or was deleted.");
    return bytesAt(u"/actions/jobs/%1/logs"_s.arg(qint64(job.id)), Log::maxBytes, whenGone, call);
}

Result<QByteArray> GitHubProvider::download(const Artifact &artifact, qint64 maxBytes, const Call &call)
{
    return bytesAt(u"/actions/artifacts/%1/zip"_s.arg(artifact.id), maxBytes, Tr::tr("it has expired."), call);
}

Result<QByteArray> GitHubProvider::bytesAt(const QString &path, qint64 maxBytes, const QString &whenGone,
                                           const Call &call) const
{
    if (!m_api.client().hasToken())
        return failure(Error::Kind::Unauthorized,
                       Tr::tr("GitHub gives logs and artifacts only to those who have a token. %1").arg(m_tokenAdvice));
    ApiRequest request = m_api.get(path);
    request.http.maxReplyBytes = maxBytes;
    request.route = path.section(u'/', -1);
    Result<QByteArray> bytes = m_api.client().fetch(request, call, [](const HttpReply &reply) -> Result<QByteArray> {
        // Neither is ever a web page, but a captive portal's answer is.
        if (reply.headers.value("content-type").startsWith("text/html")
            && reply.headers.value("content-disposition").isEmpty())
            return failure(Error::Kind::BadResponse, Tr::tr("the reply is a web page"));
        return reply.body;
    });
    if (!bytes && bytes.error().kind == Error::Kind::NotFound)
        bytes.error().message = whenGone;
    return bytes;
}

Result<std::vector<Commit>> GitHubProvider::commitsBetween(const QString &base, const QString &head, const Call &call)
{
    return m_api.allPages(m_api.get(u"/compare/%1...%2"_s.arg(base, head), {perPage()}), call, github::parseComparison);
}

Result<Diff> GitHubProvider::changesOf(const QString &commit, const Call &call)
{
    return m_api.fetch(m_api.get(u"/commits/"_s + QString::fromLatin1(QUrl::toPercentEncoding(commit))), call,
                       github::parseChangedFiles);
}

Done GitHubProvider::act(Action action, const Link &target, const Call &call)
{
    const QString verb = action == Action::Cancel ? u"cancel"_s
        : action == Action::RerunFailed           ? u"rerun-failed-jobs"_s
                                                  : u"rerun"_s;
    ApiRequest request = m_api.get(action == Action::RerunJob ? u"/actions/jobs/%1/rerun"_s.arg(qint64(*target.job))
                                                              : u"/actions/runs/%1/%2"_s.arg(target.run.value, verb));
    request.http.headers.append("Content-Type: application/json");
    request.http.body = "{}";
    request.http.sendOnce = true;
    Done done = m_api.fetch(request, call, [](const Json &) { return Done(); });
    if (!done && done.error().isTransient())
        done.error().message += u' ' + Tr::tr("It may have happened all the same, so look before you try again.");
    return done;
}

std::optional<Quota> GitHubProvider::quota() const
{
    return m_api.client().quota();
}

Result<QByteArray> GitHubProvider::fileBytes(const FileAtCommit &file, const Call &call)
{
    return github::fetchFileBytes(m_api, file, call);
}

} // namespace runboard
