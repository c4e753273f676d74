#include "models/providers/github/githubannotations.h"

#include "models/net/call.h"

#include "models/net/hostgate.h"
#include <nlohmann/json.hpp>

namespace runboard {
namespace {

constexpr BatchSize::Bounds jobsPerQuery{.least = 20, .first = 150, .most = 400};

constexpr size_t mostSuitesPerQuery = 50;

// Each suite has its own alias, so it can have its own cursor and be priced by its real number of jobs.
constexpr QStringView suiteField =
    u"s%1: node(id: $id%1) { ... on CheckSuite { "
    u"checkRuns(first: %2, after: $after%1, filterBy: {checkType: ALL}) { ...Jobs } } } ";
constexpr QStringView jobsFragment = u"fragment Jobs on CheckRunConnection { pageInfo { hasNextPage endCursor } "
                                     u"nodes { databaseId annotations(first: 50) { totalCount "
                                     u"nodes { annotationLevel title message path location { start { line } } } } } }";

std::vector<const Job *> jobsStillLacking(const Run &run, const RunAnnotations &found)
{
    std::vector<const Job *> jobs;
    for (const Job &job : run.jobs) {
        if (job.lacksAnnotations() && !found.byJob.contains(job.id))
            jobs.push_back(&job);
    }
    return jobs;
}

} // namespace

GitHubAnnotations::GitHubAnnotations(const GitHubApi &api, SyncHints &hints)
    : m_api(api)
    , m_hints(hints)
{
}

std::vector<RunAnnotations> GitHubAnnotations::fetch(std::span<const Run> runs, std::optional<int> jobLimit,
                                                     const Call &call)
{
    std::vector<RunAnnotations> found(runs.size());
    if (m_api.client().hasToken())
        fetchByGraphQl(runs, found, call);

    std::optional<Error> lasting;
    for (size_t index = 0; index < runs.size(); ++index) {
        RunAnnotations &result = found[index];
        if (result.error || jobsStillLacking(runs[index], result).empty())
            continue;
        if (lasting) {
            result.error = lasting;
        } else if (const Done done = fetchByRest(runs[index], jobLimit, result, call); !done) {
            result.error = done.error();
            if (done.error().kind == Error::Kind::Forbidden && m_api.client().hasToken()) {
                result.error->message +=
                    u' '
                    + Tr::tr(
                        "Fine-grained tokens cannot read the checks of a private repository: use a classic token, or gh's.");
            }
            if (!done.error().isTransient() && done.error().kind != Error::Kind::NotFound)
                lasting = result.error;
        }
    }
    return found;
}

void GitHubAnnotations::fetchByGraphQl(std::span<const Run> runs, std::vector<RunAnnotations> &found, const Call &call)
{
    std::deque<SuiteCursor> pending;
    for (size_t index = 0; index < runs.size(); ++index) {
        const QString nodeId = github::suiteNodeId(runs[index]);
        if (!nodeId.isEmpty() && !jobsStillLacking(runs[index], found[index]).empty())
            pending.push_back({index, nodeId, {}, int(runs[index].jobs.size())});
    }

    BatchSize size(m_hints, u"annotations"_s, jobsPerQuery);
    while (!pending.empty() && !size.isGivenUp()) {
        std::vector<Batch> batches;
        while (!pending.empty() && std::ssize(batches) < (size.isProven() ? HostGate::maxConcurrent : 1))
            batches.push_back(takeBatch(pending, size.items()));
        auto replies = inParallel(batches, [&](const Batch &batch) {
            BatchSize::Duration taken{};
            auto pages = query(batch, call, &taken);
            return std::pair(std::move(pages), taken);
        });

        for (size_t index = 0; index < batches.size(); ++index) {
            auto &[reply, taken] = replies[index];
            int jobs = 0;
            for (size_t position = 0; SuiteCursor & suite : batches[index]) {
                jobs += suite.pageSize;
                if (reply) {
                    github::SuitePage &page = (*reply)[position++];
                    suite.jobsLeft = std::max(suite.jobsLeft - suite.pageSize, jobsPerQuery.least);
                    const bool goesOn =
                        !page.cursor.isEmpty() && page.cursor != std::exchange(suite.after, page.cursor);
                    for (const auto &[job, annotations] : page.byJob)
                        found[suite.run].byJob.try_emplace(job, Remarks{annotations});
                    if (goesOn)
                        pending.push_back(suite);
                } else if (reply.error().kind == Error::Kind::Timeout) {
                    pending.push_back(suite);
                } else if (!reply.error().isLocal()) {
                    found[suite.run].error = reply.error();
                }
            }
            if (reply)
                size.worked(jobs, taken);
            else if (reply.error().kind == Error::Kind::Timeout)
                size.timedOut(jobs);
            else if (reply.error().isTransient())
                pending.clear();
        }
    }
}

GitHubAnnotations::Batch GitHubAnnotations::takeBatch(std::deque<SuiteCursor> &pending, int mostJobs)
{
    Batch batch;
    for (int jobs = 0; !pending.empty() && batch.size() < mostSuitesPerQuery; pending.pop_front()) {
        SuiteCursor &suite = pending.front();
        suite.pageSize = std::min({suite.jobsLeft, mostJobs, 100});
        jobs += suite.pageSize;
        if (jobs > mostJobs)
            break;
        batch.push_back(suite);
    }
    return batch;
}

Result<std::vector<github::SuitePage>> GitHubAnnotations::query(const Batch &batch, const Call &call,
                                                                BatchSize::Duration *taken) const
{
    QStringList parameters;
    QString fields;
    nlohmann::json variables;
    for (int index = 0; const SuiteCursor &suite : batch) {
        parameters.append(u"$id%1: ID!, $after%1: String"_s.arg(index));
        fields += suiteField.arg(QString::number(index), QString::number(suite.pageSize));
        variables["id" + std::to_string(index)] = suite.nodeId.toStdString();
        if (!suite.after.isEmpty())
            variables["after" + std::to_string(index)] = suite.after.toStdString();
        ++index;
    }
    const QString text = u"query Annotations(%1) { %2} %3"_s.arg(parameters.join(u", "), fields, jobsFragment);
    const nlohmann::json body{{"query", text.toStdString()}, {"variables", variables}};

    return m_api.fetch(
        m_api.graphQl(QByteArray::fromStdString(body.dump())), call,
        [&](const Json &reply) { return github::parseSuites(reply, batch.size()); }, taken);
}

Done GitHubAnnotations::fetchByRest(const Run &run, std::optional<int> jobLimit, RunAnnotations &found,
                                    const Call &call) const
{
    // One list tells which jobs have nothing to say, which spares a request for each of them.
    if (jobsStillLacking(run, found).size() > 2 && jobLimit != 1 && !github::suiteRestId(run).isEmpty()) {
        const QString path = u"/check-suites/%1/check-runs"_s.arg(github::suiteRestId(run));
        const auto counts =
            m_api.allPages(m_api.get(path, {{u"filter"_s, u"all"_s}, perPage()}), call, github::parseCheckRuns);
        if (!counts)
            return failure(counts.error());
        for (const github::AnnotationCount &entry : *counts) {
            if (entry.count == 0)
                found.byJob.try_emplace(entry.job);
        }
    }

    std::vector<const Job *> jobs = jobsStillLacking(run, found);
    std::ranges::stable_sort(jobs, {}, [](const Job *job) { return job->status.outcome; });
    if (jobLimit && std::ssize(jobs) > *jobLimit)
        jobs.resize(size_t(*jobLimit));
    const auto replies = inParallel(jobs, [&](const Job *job) {
        return m_api.allPages(m_api.get(u"/check-runs/%1/annotations"_s.arg(qint64(job->id)), {perPage()}), call,
                              github::parseAnnotations);
    });

    Done done;
    for (size_t index = 0; index < jobs.size(); ++index) {
        const auto &reply = replies[index];
        if (reply)
            found.byJob[jobs[index]->id].annotations = QList<Annotation>(reply->begin(), reply->end());
        else if (reply.error().kind == Error::Kind::NotFound && !jobs[index]->hadRunner)
            found.byJob.try_emplace(jobs[index]->id);
        else
            done = failure(reply.error());
    }
    return done;
}

} // namespace runboard
