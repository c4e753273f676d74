#include "models/providers/gitea/giteaprovider.h"

#include "models/net/parallel.h"
#include "models/providers/gitea/giteaattempts.h"
#include "models/providers/gitea/giteaparsers.h"
#include "models/providers/github/githubjson.h"

#include <QUrlQuery>

namespace runboard {
namespace {

constexpr int giteaPageSize = 50;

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
    return at(path, {{u"limit"_s, QString::number(giteaPageSize)}, {u"page"_s, u"1"_s}});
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
        std::vector<Workflow> known = github::parseWorkflows(body).value_or(github::Page<Workflow>()).items;
        // Runs name their workflow by its file alone.
        for (Workflow &workflow : known)
            workflow.name = workflow.id;
        return known;
    });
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
    return api()
        .page(firstPage(u"/actions/runs"_s), giteaPaging("workflow_runs"), call)
        .and_then([this](const RestApi::Page &page) {
            return runsOf(page.items).map([&](std::vector<Run> runs) {
                return LatestRuns{gitea::datedInListOrder(std::move(runs)), page.next.has_value()};
            });
        });
}

RunListing GiteaProvider::runsCreatedIn(const RunSpan &span, const Call &call)
{
    const TimeRange range = stillChanging(span, Days(7)).created;
    if (range.from >= range.to)
        return {};
    // The runs above the span are needed to date those in it.
    RunListing listing = runsIn(
        {{range.from, Time::max()}}, firstPage(u"/actions/runs"_s), giteaPaging("workflow_runs"), gitea::timeOf,
        [this](const std::vector<Json> &items) { return runsOf(items); }, call);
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

Result<std::vector<Job>> GiteaProvider::jobs(const Run &run, const Call &call)
{
    Result<std::vector<Job>> latest = listedJobs(run.id, std::nullopt, call);
    if (!latest || latest->empty())
        return latest;
    const auto lastAttemptIn = [](const std::vector<Job> &jobs) {
        return jobs.empty() ? 1 : std::ranges::max_element(jobs, {}, &Job::attempt)->attempt;
    };
    std::vector<Job> known = run.jobs;
    if (gitea::releaseOf(hints().value(gitea::versionHint())) >= gitea::firstWithAttempts) {
        // The last stored attempt may have been under way.
        for (int attempt = lastAttemptIn(known); attempt < lastAttemptIn(*latest); ++attempt) {
            Result<std::vector<Job>> earlier = orNothing(listedJobs(run.id, attempt, call));
            if (!earlier)
                return earlier;
            known = gitea::withListedJobs(known, *earlier);
        }
    }
    return gitea::withListedJobs(known, *latest);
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
                return text;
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
        .object(at(u"/compare/%1...%2"_s.arg(encoded(base), encoded(head))), call)
        .and_then(github::parseComparison)
        .map([](const github::Page<Commit> &page) {
            return std::vector<Commit>(page.items.rbegin(), page.items.rend());
        });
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
