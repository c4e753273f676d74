#include "models/providers/rest/restprovider.h"

#include "models/net/call.h"

#include "models/net/hostgate.h"
#include <ranges>

namespace runboard {

RestProvider::RestProvider(const Service &service, Project project, RestApi api)
    : m_service(service)
    , m_project(std::move(project))
    , m_api(std::move(api))
{
}

Result<std::vector<Workflow>> RestProvider::workflows(const Call & /*call*/)
{
    return {};
}

Result<std::vector<Run>> RestProvider::liveRuns(const Call & /*call*/)
{
    return {};
}

std::vector<RunAnnotations> RestProvider::annotations(std::span<const Run> runs, std::optional<int> /*jobLimit*/,
                                                      const Call &call)
{
    return inParallel(runs, [&](const Run &run) {
        Result<RemarksByJob> found = remarks(run, call);
        if (!found)
            return RunAnnotations{{}, found.error()};
        RunAnnotations answer;
        for (const Job &job : run.jobs) {
            if (!job.annotations)
                answer.byJob[job.id] = (*found)[job.id];
        }
        return answer;
    });
}

Result<RestProvider::RemarksByJob> RestProvider::remarks(const Run & /*run*/, const Call & /*call*/)
{
    return {};
}

std::vector<Result<QString>> RestProvider::files(std::span<const FileAtCommit> files, const Call & /*call*/)
{
    return std::vector<Result<QString>>(files.size());
}

Result<std::vector<Commit>> RestProvider::commitsBetween(const QString & /*base*/, const QString & /*head*/,
                                                         const Call & /*call*/)
{
    return failure(Error::Kind::NotFound, Tr::tr("This service does not list commits."));
}

Result<std::vector<PullRequest>> RestProvider::pullRequests(Time /*since*/, bool /*withAllOpen*/, const Call & /*call*/)
{
    return {};
}

std::vector<Result<Inspection>> RestProvider::inspect(std::span<const PullRequest> /*pulls*/, size_t /*oneByOneLimit*/,
                                                      const Call & /*call*/)
{
    return {};
}

Result<BranchChecks> RestProvider::outsideChecks(const QString & /*ref*/, bool /*withApps*/, const Call & /*call*/)
{
    return {};
}

Result<std::map<qint64, QString>> RestProvider::recentCoverageComments(const Call & /*call*/)
{
    return {};
}

Result<Diff> RestProvider::diff(const QString & /*base*/, const QString & /*head*/, const Call & /*call*/)
{
    return failure(Error::Kind::NotFound, Tr::tr("This service gives no diffs."));
}

Result<std::vector<Deployment>> RestProvider::deployments(const Call & /*call*/)
{
    return {};
}

std::vector<Result<Deployment>> RestProvider::withStates(std::span<const Deployment> deployments,
                                                         size_t /*oneByOneLimit*/, const Call & /*call*/)
{
    return {deployments.begin(), deployments.end()};
}

Result<RecentArtifacts> RestProvider::artifactsSince(Time /*since*/, int /*mostPages*/, const Call & /*call*/)
{
    return {};
}

RunSpan RestProvider::stillChanging(RunSpan span, Seconds margin) const
{
    const SyncMarks &marks = m_project.marks;
    if (marks.sweptAt && marks.listedFrom && span.created.from >= *marks.listedFrom)
        span.created.from = std::max(span.created.from, *marks.sweptAt - margin);
    return span;
}

RunListing RestProvider::runsIn(const RunSpan &span, const QUrl &list, const RestApi::Paging &paging,
                                std::optional<Time> (*timeOf)(const Json &), const ParseRuns &parse, const Call &call)
{
    constexpr size_t mostItems = 50'000;
    const TimeRange range = span.created;
    RunListing listing;
    if (range.from >= range.to)
        return listing;
    const std::scoped_lock lock(m_mutex);
    RestApi::Page &known = m_listed.try_emplace(list, RestApi::Page{{}, list}).first->second;
    const auto cutBy = [&](std::optional<Error> error) {
        return RunListing{std::move(listing.runs), true, std::move(error)};
    };
    for (size_t read = 0;;) {
        std::vector<Json> items;
        for (; read < known.items.size(); ++read) {
            if (const std::optional<Time> time = timeOf(known.items[read]); time && range.contains(*time))
                items.push_back(known.items[read]);
        }
        Result<std::vector<Run>> runs = parse(items);
        if (!runs)
            return cutBy(runs.error());
        std::ranges::move(*runs, std::back_inserter(listing.runs));
        if (!known.next || (!known.items.empty() && timeOf(known.items.back()).value_or(range.from) < range.from))
            return listing;
        if (listing.runs.size() >= span.enough)
            return cutBy(std::nullopt);
        if (known.items.size() >= mostItems)
            return cutBy(Error{Error::Kind::Forbidden,
                               Tr::tr("A list is past the limit of %1 entries.").arg(numberText(qint64(mostItems)))});
        const Result<RestApi::Page> page = m_api.page(*known.next, paging, call);
        if (!page)
            return cutBy(page.error());
        known.items.insert(known.items.end(), page->items.begin(), page->items.end());
        known.next = page->next;
    }
}

bool RestProvider::hasReadBackTo(Time time, const QUrl &list, std::optional<Time> (*timeOf)(const Json &))
{
    const std::scoped_lock lock(m_mutex);
    const auto known = m_listed.find(list);
    if (known == m_listed.end())
        return false;
    const auto &[items, next] = known->second;
    return !next || (!items.empty() && timeOf(items.back()).value_or(Time::max()) <= time);
}

Result<Project> RestProvider::adopt(Result<Project> described)
{
    if (described) {
        m_project = *described;
        return described;
    }
    Error &error = described.error();
    if (error.kind == Error::Kind::NotFound)
        error.message = Tr::tr("%1 has no project %2, or does not show it to you.")
                            .arg(hostAndPort(m_project.server), m_project.name);
    const bool tokenMayHelp = error.isFinal() || error.kind == Error::Kind::Unauthorized;
    if (tokenMayHelp && !m_api.hasToken())
        error.message += u' ' + service().tokenAdvice(m_project.server);
    return described;
}

std::vector<Job> carriedForward(std::vector<Job> jobs)
{
    std::ranges::stable_sort(jobs, {}, &Job::attempt);
    QHash<QString, int> repeatedIn;
    for (Job &job : std::views::reverse(jobs)) {
        const int last = repeatedIn.value(job.name, jobs.back().attempt + 1) - 1;
        job.carriedTo = last > job.attempt ? last : 0;
        repeatedIn[job.name] = job.attempt;
    }
    return jobs;
}

JobId idFromText(const QString &text)
{
    return JobId(
        QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toHex().left(10).toLongLong(nullptr, 16));
}

} // namespace runboard
