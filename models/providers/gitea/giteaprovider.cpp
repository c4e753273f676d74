#include "models/providers/gitea/giteaprovider.h"

#include "models/net/call.h"
#include "models/providers/gitea/giteaattempts.h"
#include "models/providers/gitea/giteaparsers.h"
#include "models/providers/github/githubjson.h"

#include "models/formats/unifieddiff.h"
#include "models/formats/workflowfile.h"
#include "models/net/hostgate.h"
#include "models/providers/gitea/gitealogs.h"
#include <QUrlQuery>
#include <ranges>

namespace runboard {
namespace {

/// The server has refused to list the runs to this user.
QString seeksRunsHint()
{
    return u"seeks runs"_s;
}

RestApi::Paging giteaPaging(const std::string &key)
{
    return {key, [key](const QUrl &url, const Json &body) -> std::optional<QUrl> {
                // A server may allow fewer to a page than were asked for.
                const qint64 page = QUrlQuery(url).queryItemValue(u"page"_s).toLongLong();
                if (page * std::ssize(body[key].items()) >= body["total_count"].integer())
                    return std::nullopt;
                return withQuery(
                    url,
                    {{u"limit"_s, QUrlQuery(url).queryItemValue(u"limit"_s)}, {u"page"_s, QString::number(page + 1)}});
            }};
}

tl::unexpected<Error> refusalOfForgejo(const QUrl &server)
{
    return failure(Error::Kind::BadInput,
                   Tr::tr("%1 is a Forgejo, which Runboard cannot read: its API for runs is not Gitea's.")
                       .arg(hostAndPort(server)));
}

} // namespace

GiteaProvider::GiteaProvider(const Service &service, const Project &project, const Connection &connection)
    : RestProvider(service, project, RestApi(QUrl(project.server.toString() + u"/api/v1"_s), connection))
{
}

QUrl GiteaProvider::at(const QString &path, const QueryItems &query) const
{
    return api().url(u"/repos/"_s + encodedPath(project().name) + path, query);
}

QUrl GiteaProvider::ofRun(const RunId &run, const QString &path) const
{
    return at(u"/actions/runs/"_s + encoded(run.value) + path);
}

QUrl GiteaProvider::firstPage(const QString &path) const
{
    return at(path, {{u"limit"_s, QString::number(pageSize)}, {u"page"_s, u"1"_s}});
}

Result<Project> GiteaProvider::describe(const Call &call)
{
    return adopt(
        orNothing(api().object(api().url(u"/version"_s), call)).and_then([&](const Json &about) -> Result<Project> {
            const QString version = about["version"].text();
            if (gitea::isForgejoVersion(version))
                return refusalOfForgejo(project().server);
            if (!version.isEmpty())
                hints().set(gitea::versionHint(), version);
            Project known = project();
            known.abilities = service().abilities(hints().all());
            return api().object(at({}), call, "full_name").and_then([&](const Json &body) {
                return github::parseRepository(body, known);
            });
        }));
}

Result<std::vector<Workflow>> GiteaProvider::workflows(const Call &call)
{
    return orNothing(api().object(at(u"/actions/workflows"_s), call)).map([](const Json &body) {
        return github::parseWorkflows(body).value_or(github::Page<Workflow>()).items;
    });
}

Result<std::vector<UnusableWorkflow>> GiteaProvider::unusableWorkflows(const QString &branch, const Call &call)
{
    const auto filesIn = [&](const QString &folder) {
        return api().page(at(u"/contents/"_s + folder, {{u"ref"_s, branch}}), {}, call);
    };
    // It reads GitHub's folder only where its own is missing.
    const Result<RestApi::Page> files = orNothing(filesIn(u".gitea/workflows"_s).or_else([&](const Error &error) {
        return error.kind == Error::Kind::NotFound ? filesIn(u".github/workflows"_s) : failure(error);
    }));
    if (!files)
        return failure(files.error());

    std::vector<UnusableWorkflow> unusable;
    for (const Json &file : files->items) {
        const QString path = file["path"].text();
        if (file["type"].text() != u"file" || !(path.endsWith(u".yml") || path.endsWith(u".yaml")))
            continue;
        // The hint is the hash of the file that was read last, and its problem.
        const QString hint = u"file %1:%2"_s.arg(branch, path);
        const QString hash = file["sha"].text() + u' ';
        if (!hints().value(hint).startsWith(hash)) {
            const Result<QByteArray> bytes = fileBytes({path, branch}, call);
            if (!bytes)
                return failure(bytes.error());
            hints().set(hint, hash + workflowFileProblem(QString::fromUtf8(*bytes)));
        }
        if (const QString problem = hints().value(hint).sliced(hash.size()); !problem.isEmpty())
            unusable.push_back({file["name"].text(), branch, path, problem});
    }
    return unusable;
}

Result<std::vector<Run>> GiteaProvider::runsOf(const std::vector<Json> &items) const
{
    // A server may hide its version.
    if (std::ranges::any_of(items, gitea::isForgejoRun))
        return refusalOfForgejo(project().server);
    return parsedEach(items, gitea::parseRun);
}

Result<LatestRuns> GiteaProvider::latestRuns(const Call &call)
{
    const Result<RestApi::Page> page = api().page(firstPage(u"/actions/runs"_s), giteaPaging("workflow_runs"), call);
    const bool isOnlyForOwner =
        !page && page.error().kind == Error::Kind::Forbidden && page.error().message.contains(u"should be the owner");
    if (page || isOnlyForOwner)
        hints().set(seeksRunsHint(), isOnlyForOwner ? u"yes"_s : QString());
    if (isOnlyForOwner)
        return latestRunsOneByOne(call);
    return page.and_then([this](const RestApi::Page &listed) {
        return runsOf(listed.items).map([&](std::vector<Run> runs) {
            return LatestRuns{gitea::datedInListOrder(std::move(runs)), listed.next.has_value()};
        });
    });
}

GiteaRunFinder &GiteaProvider::finder()
{
    if (!m_finder)
        m_finder.emplace(api(), u"/repos/%1/actions"_s.arg(encodedPath(project().name)), hints());
    return *m_finder;
}

Result<LatestRuns> GiteaProvider::latestRunsOneByOne(const Call &call)
{
    const Result<std::vector<Json>> tasks = tasksSince(Time::max(), call);
    if (!tasks)
        return failure(tasks.error());
    qint64 latestNumber = 0;
    for (const Json &task : *tasks)
        latestNumber = std::max(latestNumber, task["run_number"].integer().value_or(0));

    const std::scoped_lock lock(m_finderMutex);
    return finder()
        .catchUp(latestNumber, call)
        .and_then([&] { return finder().runsBelow(std::numeric_limits<qint64>::max(), call); })
        .and_then([this](const std::vector<Json> &items) { return runsOf(items); })
        .map([](std::vector<Run> runs) {
            const bool hasOlder = !runs.empty() && runs.back().number > 1;
            return LatestRuns{gitea::datedInListOrder(std::move(runs)), hasOlder};
        });
}

RunListing GiteaProvider::runsOneByOne(TimeRange created, const Call &call)
{
    const std::scoped_lock lock(m_finderMutex);
    RunListing listing;
    for (qint64 below = std::numeric_limits<qint64>::max();
         listing.runs.empty() || listing.runs.back().created >= created.from;
         below = listing.runs.back().id.value.toLongLong()) {
        const Result<std::vector<Run>> runs =
            finder().runsBelow(below, call).and_then([this](const std::vector<Json> &items) { return runsOf(items); });
        if (!runs)
            return {std::move(listing.runs), true, runs.error()};
        if (runs->empty())
            break;
        listing.runs.insert(listing.runs.end(), runs->begin(), runs->end());
    }
    return listing;
}

Result<std::vector<Json>> GiteaProvider::tasksSince(Time time, const Call &call)
{
    constexpr size_t mostTasks = 20'000;
    const std::scoped_lock lock(m_tasksMutex);
    RestApi::Page &known = m_tasks ? *m_tasks : m_tasks.emplace(RestApi::Page{{}, firstPage(u"/actions/tasks"_s)});
    while (known.next && known.items.size() < mostTasks
           && (known.items.empty() || known.items.back()["created_at"].time() >= time)) {
        const Result<RestApi::Page> page = api().page(*known.next, giteaPaging("workflow_runs"), call);
        if (!page)
            return failure(page.error());
        known.items.insert(known.items.end(), page->items.begin(), page->items.end());
        known.next = page->next;
    }
    return known.items;
}

RunListing GiteaProvider::runsCreatedIn(const RunSpan &span, const Call &call)
{
    const TimeRange range = stillChanging(span, Days(7)).created;
    if (range.from >= range.to)
        return {};
    // The runs above the span are needed to date those in it.
    const auto parse = [this](const std::vector<Json> &items) { return runsOf(items); };
    const TimeRange andLater{range.from, Time::max()};
    RunListing listing = hints().value(seeksRunsHint()).isEmpty()
        ? runsIn({andLater}, firstPage(u"/actions/runs"_s), giteaPaging("workflow_runs"), gitea::timeOf, parse, call)
        : runsOneByOne(andLater, call);
    listing.runs = gitea::datedInListOrder(std::move(listing.runs));
    std::erase_if(listing.runs, [&](const Run &run) { return !range.contains(run.created); });
    return listing;
}

Result<Run> GiteaProvider::run(const RunId &id, const Call &call)
{
    return api()
        .object(ofRun(id), call, "id")
        .and_then([this](const Json &body) { return runsOf({body}); })
        .and_then([](const std::vector<Run> &runs) {
            return required(runs.empty() ? std::nullopt : std::optional(runs.front()));
        });
}

Result<std::vector<Job>> GiteaProvider::listedJobs(const RunId &run, std::optional<int> attempt, const Call &call) const
{
    const QString path =
        u"/actions/runs/"_s + encoded(run.value) + (attempt ? u"/attempts/%1"_s.arg(*attempt) : QString());
    return api().list(firstPage(path + u"/jobs"_s), giteaPaging("jobs"), call).map([](const std::vector<Json> &items) {
        return parsedEach(items, gitea::parseJob);
    });
}

Result<std::vector<std::vector<Job>>> GiteaProvider::earlierLists(const Run &run, const std::vector<Job> &latest,
                                                                  int first, const Call &call)
{
    const int last = std::ranges::max(latest, {}, &Job::attempt).attempt;
    std::vector<std::vector<Job>> lists;
    if (gitea::releaseOf(hints().value(gitea::versionHint())) >= gitea::firstWithAttempts) {
        for (int attempt = first; attempt < last; ++attempt) {
            Result<std::vector<Job>> earlier = orNothing(listedJobs(run.id, attempt, call));
            if (!earlier)
                return failure(earlier.error());
            lists.push_back(std::move(*earlier));
        }
        return lists;
    }

    // Here a job's attempt counts its own executions, and only the list of tasks still has the earlier ones.
    const auto isStored = [&](const Job &job) {
        return std::ranges::count_if(
                   run.jobs,
                   [&](const Job &stored) { return gitea::serverIdOf(stored.id) == job.id && stored.isOver(); })
            >= job.attempt - 1;
    };
    if (std::ranges::all_of(latest, isStored))
        return lists;
    const Time created = std::ranges::min(latest, {}, &Job::created).created.value_or(run.created);
    return orNothing(tasksSince(created, call)).map([&](const std::vector<Json> &tasks) {
        std::vector<Job> executions;
        for (const Json &task : std::views::reverse(tasks)) {
            if (task["run_number"].integer() == run.number)
                executions.push_back(gitea::parseTask(task));
        }
        lists = gitea::earlierLists(latest, executions);
        lists.erase(lists.begin(), lists.begin() + std::min<qsizetype>(first - 1, std::ssize(lists)));
        return lists;
    });
}

Result<std::vector<Job>> GiteaProvider::jobs(const Run &run, const Call &call)
{
    Result<std::vector<Job>> latest = listedJobs(run.id, std::nullopt, call);
    if (!latest || latest->empty())
        return latest;

    // The last stored attempt may have been under way.
    const int lastStored = run.jobs.empty() ? 1 : std::ranges::max(run.jobs, {}, &Job::attempt).attempt;
    return earlierLists(run, *latest, lastStored, call).map([&](const std::vector<std::vector<Job>> &lists) {
        std::vector<Job> known = run.jobs;
        for (const std::vector<Job> &earlier : lists)
            known = gitea::withListedJobs(known, earlier);
        return gitea::withListedJobs(known, *latest);
    });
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
        const auto read = [&](const QString &path) { return fileBytes({path, file.commit}, call); };
        // It also runs the files in GitHub's folder.
        return read(file.path)
            .or_else([&](const Error &) { return read(u".github/workflows/"_s + file.path.section(u'/', -1)); })
            .map([](const QByteArray &bytes) { return QString::fromUtf8(bytes); });
    });
}

Result<QByteArray> GiteaProvider::log(const Run &run, const Job &job, const Call &call)
{
    const JobId id = gitea::serverIdOf(job.id);
    const auto replaced =
        failure(Error::Kind::NotFound, Tr::tr("The job has run again, and this Gitea keeps only its latest log."));
    const auto isLater = [&](const Job &other) { return gitea::serverIdOf(other.id) == id && other.id > job.id; };
    if (std::ranges::any_of(run.jobs, isLater))
        return replaced;
    return api().bytes(at(u"/actions/jobs/%1/logs"_s.arg(qint64(id))), call).and_then([&](const QByteArray &text) {
        // Asked afterwards, as the job may have been run again at any time since the last sync.
        return listedJobs(run.id, std::nullopt, call)
            .and_then([&](const std::vector<Job> &listed) -> Result<QByteArray> {
                const auto current = std::ranges::find(listed, id, &Job::id);
                if (current != listed.end() && gitea::hasRunAgain(job, *current))
                    return replaced;
                std::optional<Error> problem;
                const QByteArray marked = gitea::withGitHubMarkers(text, [&](const QString &jobKey) {
                    const Result<QString> file =
                        orNothing(files(std::array{FileAtCommit{run.workflowPath, run.commit}}, call).front());
                    if (!file)
                        problem = file.error();
                    return parseSteps(file.value_or(QString()), jobKey);
                });
                return problem ? Result<QByteArray>(failure(*problem)) : marked;
            });
    });
}

Result<QByteArray> GiteaProvider::download(const Artifact &artifact, qint64 maxBytes, const Call &call)
{
    return api().bytes(at(u"/actions/artifacts/%1/zip"_s.arg(encoded(artifact.id))), call, maxBytes);
}

Result<std::vector<Commit>> GiteaProvider::commitsBetween(const QString &base, const QString &head, const Call &call)
{
    return api()
        .object(at(u"/compare/%1...%2"_s.arg(encoded(base), encoded(head)),
                   {{u"files"_s, u"false"_s}, {u"verification"_s, u"false"_s}}),
                call)
        .and_then(github::parseComparison)
        .map([](const github::Page<Commit> &page) {
            return std::vector<Commit>(page.items.rbegin(), page.items.rend());
        });
}

Result<Diff> GiteaProvider::changesOf(const QString &commit, const Call &call)
{
    return api().bytes(at(u"/git/commits/%1.diff"_s.arg(encoded(commit))), call, maxDiffBytes).and_then(parseDiff);
}

Done GiteaProvider::act(Action action, const Link &target, const Call &call)
{
    if (action == Action::Cancel)
        return api().post(ofRun(target.run, u"/cancel"_s), call);
    if (target.job)
        return api().post(ofRun(target.run, u"/jobs/%1/rerun"_s.arg(qint64(gitea::serverIdOf(*target.job)))), call);
    return api().post(ofRun(target.run, action == Action::RerunFailed ? u"/rerun-failed-jobs"_s : u"/rerun"_s), call);
}

Result<QByteArray> GiteaProvider::fileBytes(const FileAtCommit &file, const Call &call)
{
    return api().bytes(at(u"/raw/"_s + encodedPath(file.path), {{u"ref"_s, file.commit}}), call);
}

} // namespace runboard
