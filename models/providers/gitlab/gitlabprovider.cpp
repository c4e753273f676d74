#include "models/providers/gitlab/gitlabprovider.h"

#include "models/net/call.h"
#include "models/net/hostgate.h"
#include "models/providers/gitlab/gitlabparsers.h"

namespace runboard {
namespace {

/// GitLab's own limit.
constexpr int deepestChildPipeline = 2;
constexpr size_t latestMergeRequests = 50;
constexpr qint64 developerLevel = 30;
/// So many pipelines must have shown no trigger job before the request for them is saved.
constexpr int bridgeSamples = 5;

QString hasBridgesHint()
{
    return u"has bridges"_s;
}

QString bridgeSamplesHint()
{
    return u"bridge samples"_s;
}

std::vector<Run> pipelinesOf(const std::vector<Json> &items)
{
    return parsedEach(items, gitlab::parsePipeline);
}

} // namespace

GitLabProvider::GitLabProvider(const Service &service, const Project &project, const Connection &connection)
    : RestProvider(service, project, RestApi(QUrl(project.server.toString() + u"/api/v4"_s), connection))
{
}

QUrl GitLabProvider::at(const QString &path, QueryItems query) const
{
    if (!query.isEmpty())
        query.append({u"per_page"_s, u"100"_s});
    // The number survives a rename.
    const QString id = project().remoteId.isEmpty() ? project().name : project().remoteId;
    return api().url(u"/projects/"_s + encoded(id) + path, query);
}

Result<Project> GitLabProvider::describe(const Call &call)
{
    return adopt(api().object(at({}), call, "path_with_namespace").map([this](const Json &body) {
        Project known = project();
        known.remoteId = body["id"].id();
        known.name = body["path_with_namespace"].text();
        known.url = QUrl(known.server.toString() + u'/' + known.name);
        known.defaultBranch = body["default_branch"].text();
        known.archived = body["archived"].isTrue();
        const auto level = std::max(body["permissions"]["project_access"]["access_level"].integer(),
                                    body["permissions"]["group_access"]["access_level"].integer());
        known.canWrite = level ? std::optional(*level >= developerLevel) : std::nullopt;
        return known;
    }));
}

Result<LatestRuns> GitLabProvider::latestRuns(const Call &call)
{
    return api().page(at(u"/pipelines"_s, {{u"order_by"_s, u"id"_s}}), {}, call).map([](const RestApi::Page &page) {
        return LatestRuns{pipelinesOf(page.items), page.next.has_value()};
    });
}

Result<std::vector<Run>> GitLabProvider::liveRuns(const Call &call)
{
    // A retry changes an old pipeline, which brings it to the top of this order.
    const Time since = project().marks.sweptAt.value_or(Time::max()) - 1h;
    const auto isEnough = [since](const std::vector<Json> &items) { return items.back()["updated_at"].time() < since; };
    return api().list(at(u"/pipelines"_s, {{u"order_by"_s, u"updated_at"_s}}), {}, call, isEnough).map(pipelinesOf);
}

RunListing GitLabProvider::runsCreatedIn(const RunSpan &span, const Call &call)
{
    const auto createdAt = [](const Json &pipeline) { return pipeline["created_at"].time(); };
    const RunSpan wanted = stillChanging(span, 1h);
    if (wanted.created.from >= wanted.created.to)
        return {};
    QueryItems query{{u"order_by"_s, u"id"_s}};
    if (!span.branch.isEmpty())
        query.append({u"ref"_s, span.branch});
    // The filter lets a backfill go on where the last one stopped. An older server ignores it, which costs only pages.
    query.append({u"created_before"_s, isoText(wanted.created.to)});

    const std::scoped_lock lock(m_listingMutex);
    const auto leadsIntoSpan = [&](const PipelineList &list) {
        return list.branch == span.branch && list.before >= wanted.created.to
            && hasReadBackTo(wanted.created.to, list.url, createdAt);
    };
    const auto begun = std::ranges::find_if(m_lists, leadsIntoSpan);
    const QUrl url = begun != m_lists.end()
        ? begun->url
        : m_lists.emplace_back(PipelineList{span.branch, wanted.created.to, at(u"/pipelines"_s, query)}).url;
    const auto parse = [&](const std::vector<Json> &items) {
        std::vector<Run> runs = pipelinesOf(items);
        // The filter also lets in the pipelines of the branch's merge requests.
        std::erase_if(runs, [&](const Run &run) { return !span.branch.isEmpty() && run.branch != span.branch; });
        return runs;
    };
    return runsIn(wanted, url, {}, createdAt, parse, call);
}

Result<Run> GitLabProvider::run(const RunId &id, const Call &call)
{
    return api().object(at(u"/pipelines/"_s + encoded(id.value)), call, "id").and_then([](const Json &body) {
        return required(gitlab::parsePipeline(body));
    });
}

Result<std::vector<Json>> GitLabProvider::listOf(const QString &pipeline, const QString &kind, const Call &call) const
{
    return api().list(at(u"/pipelines/%1/%2"_s.arg(encoded(pipeline), kind), {{u"include_retried"_s, u"true"_s}}), {},
                      call);
}

Result<std::vector<Json>> GitLabProvider::bridgesOf(const QString &pipeline, const Call &call) const
{
    Result<std::vector<Json>> bridges = orNothing(listOf(pipeline, u"bridges"_s, call).or_else([&](const Error &error) {
        return error.kind == Error::Kind::NotFound ? listOf(pipeline, u"trigger_jobs"_s, call) : failure(error);
    }));
    if (bridges && !bridges->empty())
        hints().set(hasBridgesHint(), u"yes"_s);
    return bridges;
}

bool GitLabProvider::maySkipBridges() const
{
    return quota() && hints().value(hasBridgesHint()).isEmpty()
        && hints().value(bridgeSamplesHint()).toInt() >= bridgeSamples;
}

Result<std::vector<Json>> GitLabProvider::bridgesIfLikely(const Run &run, const std::vector<Job> &jobs,
                                                          const Call &call)
{
    // One at a time, so that no pipeline is passed over while the answer that would forbid it is on its way.
    std::unique_lock lock(m_samplingMutex);
    const int sampled = hints().value(bridgeSamplesHint()).toInt();
    if (quota() && hints().value(hasBridgesHint()).isEmpty() && sampled < bridgeSamples) {
        if (sampled == 0) {
            const Result<RestApi::Page> children =
                orNothing(api().page(at(u"/pipelines"_s, {{u"source"_s, u"parent_pipeline"_s}}), {}, call));
            if (!children)
                return failure(children.error());
            if (std::ranges::any_of(children->items,
                                    [](const Json &item) { return item["source"].text() == u"parent_pipeline"; }))
                hints().set(hasBridgesHint(), u"yes"_s);
        }
        Result<std::vector<Json>> bridges = bridgesOf(run.id.value, call);
        if (bridges)
            hints().set(bridgeSamplesHint(), QString::number(sampled + 1));
        return bridges;
    }
    lock.unlock();
    // What has changed since the last sweep may be the first to have a trigger job.
    const bool isRecent = run.live
        || run.updated >= project().marks.sweptAt.value_or(project().marks.syncedAt.value_or(systemTime())) - 1h;
    if (maySkipBridges() && !isRecent && gitlab::explainStatus(jobs, run.status.outcome))
        return {};
    return bridgesOf(run.id.value, call);
}

std::optional<GitLabProvider::Pipeline> GitLabProvider::childOf(const Json &bridge, const Pipeline &parent) const
{
    const Json child = bridge["downstream_pipeline"];
    const bool isOwn = child["project_id"].id() == project().remoteId
        || (child.isObject() && !child["project_id"].integer() && child["sha"].text() == bridge["commit"]["id"].text());
    if (!isOwn)
        return std::nullopt;
    return Pipeline{child["id"].id(), parent.prefix + bridge["name"].text() + u" / "_s,
                    gitlab::outcomeOf(child["status"].text())};
}

Result<std::vector<GitLabProvider::Pipeline>> GitLabProvider::familyOf(const Pipeline &pipeline, int depth,
                                                                       const Call &call) const
{
    const auto bridges =
        depth < deepestChildPipeline && !maySkipBridges() ? bridgesOf(pipeline.id, call) : std::vector<Json>();
    return bridges.and_then([&](const std::vector<Json> &listed) {
        std::vector<Result<std::vector<Pipeline>>> family{std::vector{pipeline}};
        for (const Pipeline &child : parsedEach(listed, [&](const Json &bridge) { return childOf(bridge, pipeline); }))
            family.push_back(familyOf(child, depth + 1, call));
        return joined(std::move(family));
    });
}

template <typename Fetch>
auto GitLabProvider::fromFamily(const RunId &run, const Call &call, Fetch fetch) const
{
    return familyOf({run.value}, 0, call).and_then([&](const std::vector<Pipeline> &family) {
        return joined(inParallel(family, fetch));
    });
}

Result<std::vector<Job>> GitLabProvider::jobsBelow(const Run &run, const Pipeline &pipeline, int depth,
                                                   const Call &call)
{
    const auto parse = [&](const Json &item) {
        std::optional<Job> job = gitlab::parseJob(item);
        if (job)
            job->name.prepend(pipeline.prefix);
        return job;
    };
    const Result<std::vector<Json>> listed = listOf(pipeline.id, u"jobs"_s, call);
    if (!listed)
        return failure(listed.error());
    std::vector<Job> jobs = parsedEach(*listed, parse);
    const Result<std::vector<Json>> bridges =
        depth == 0 ? bridgesIfLikely(run, jobs, call) : bridgesOf(pipeline.id, call);
    if (!bridges)
        return failure(bridges.error());

    for (const Json &bridge : *bridges) {
        std::optional<Job> trigger = parse(bridge);
        if (!trigger)
            continue;
        trigger->hadRunner = false;
        if (const std::optional<Pipeline> child = childOf(bridge, pipeline); child && depth < deepestChildPipeline) {
            auto below = orNothing(jobsBelow(run, *child, depth + 1, call));
            if (!below)
                return below;
            // Its outcome only repeats theirs.
            trigger->isReport = !below->empty();
            std::ranges::move(*below, std::back_inserter(jobs));
        }
        jobs.push_back(std::move(*trigger));
    }
    return jobs;
}

Result<std::vector<Job>> GitLabProvider::jobs(const Run &run, const Call &call)
{
    return jobsBelow(run, {run.id.value}, 0, call).map(gitlab::withAttempts).map(carriedForward);
}

Result<RestProvider::RemarksByJob> GitLabProvider::remarks(const Run &run, const Call & /*call*/)
{
    RemarksByJob found;
    for (const Job &job : run.jobs)
        found[job.id] = gitlab::remarksOf(job);
    return found;
}

Result<std::vector<Artifact>> GitLabProvider::artifacts(const Run &run, const Call &call)
{
    return fromFamily(run.id, call, [&](const Pipeline &pipeline) {
        return listOf(pipeline.id, u"jobs"_s, call).map([&](const std::vector<Json> &jobs) {
            std::vector<Artifact> archives = parsedEach(jobs, gitlab::parseArchive);
            for (Artifact &archive : archives)
                archive.name.prepend(pipeline.prefix);
            return archives;
        });
    });
}

Result<QByteArray> GitLabProvider::log(const Run & /*run*/, const Job &job, const Call &call)
{
    return api().bytes(at(u"/jobs/%1/trace"_s.arg(qint64(job.id))), call).map(gitlab::withGroups);
}

Result<QByteArray> GitLabProvider::download(const Artifact &artifact, qint64 maxBytes, const Call &call)
{
    return api().bytes(at(u"/jobs/%1/artifacts"_s.arg(encoded(artifact.id))), call, maxBytes);
}

Result<std::optional<std::vector<TestReport>>> GitLabProvider::testReports(const Run &run, const Call &call)
{
    const auto reportsOf = [&](const Pipeline &pipeline) {
        return orNothing(api().object(at(u"/pipelines/%1/test_report"_s.arg(encoded(pipeline.id))), call))
            .map([&](const Json &body) {
                std::vector<TestReport> reports = gitlab::parseTestReport(body);
                for (TestReport &report : reports)
                    report.origin.name.prepend(pipeline.prefix);
                return reports;
            });
    };
    return fromFamily(run.id, call, reportsOf).map([](auto reports) { return std::optional(std::move(reports)); });
}

Result<std::optional<Percent>> GitLabProvider::statedCoverage(const Run &run, const Call &call)
{
    return api().object(at(u"/pipelines/"_s + encoded(run.id.value)), call, "id").map(gitlab::coverageOf);
}

Done GitLabProvider::act(Action action, const Link &target, const Call &call)
{
    if (target.job)
        return api().post(at(u"/jobs/%1/retry"_s.arg(qint64(*target.job))), call);
    if (action == Action::Cancel)
        return api().post(at(u"/pipelines/%1/cancel"_s.arg(encoded(target.run.value))), call);
    // A retry leaves the child pipelines alone.
    return familyOf({target.run.value}, 0, call).and_then([&](const std::vector<Pipeline> &family) {
        Done done;
        for (const Pipeline &pipeline : family) {
            if (done && (isFailure(pipeline.outcome) || pipeline.outcome == Outcome::Cancelled))
                done = api().post(at(u"/pipelines/%1/retry"_s.arg(encoded(pipeline.id))), call);
        }
        return done;
    });
}

Result<Json> GitLabProvider::comparison(const QString &base, const QString &head, const Call &call) const
{
    return api().object(at(u"/repository/compare"_s, {{u"from"_s, base}, {u"to"_s, head}}), call, "commits");
}

Result<std::vector<Commit>> GitLabProvider::commitsBetween(const QString &base, const QString &head, const Call &call)
{
    return comparison(base, head, call).map([](const Json &body) {
        return parsedEach(body["commits"].items(), [](const Json &commit) {
            return std::optional(Commit{commit["id"].text(), commit["title"].text(), commit["author_name"].text()});
        });
    });
}

Result<Diff> GitLabProvider::changesOf(const QString &commit, const Call &call)
{
    // A commit's own diff is cut short in silence, and a comparison says when it is.
    return comparison(commit + u'~', commit, call).map(gitlab::parseComparison);
}

Result<Diff> GitLabProvider::diff(const QString &base, const QString &head, const Call &call)
{
    const QString from = base.isEmpty() ? project().defaultBranch : base;
    return comparison(from, head, call).map(gitlab::parseComparison).and_then([&](Diff changes) {
        const QUrl url = at(u"/repository/merge_base"_s, {{u"refs[]"_s, from}, {u"refs[]"_s, head}});
        return orNothing(api().object(url, call)).map([&](const Json &commit) {
            changes.mergeBase = commit["id"].text();
            return std::move(changes);
        });
    });
}

Result<std::vector<PullRequest>> GitLabProvider::pullRequests(Time since, bool withAllOpen, const Call &call)
{
    const auto isEnough = [since](const std::vector<Json> &items) {
        return items.size() >= latestMergeRequests && items.back()["updated_at"].time() < since;
    };
    auto listed = api().list(at(u"/merge_requests"_s, {{u"order_by"_s, u"updated_at"_s}}), {}, call, isEnough);
    const auto open = listed && withAllOpen
        ? api().list(at(u"/merge_requests"_s, {{u"state"_s, u"opened"_s}}), {}, call)
        : Result<std::vector<Json>>();
    if (!listed || !open)
        return failure(listed ? open.error() : listed.error());
    listed->insert(listed->end(), open->begin(), open->end());

    std::vector<PullRequest> pulls;
    m_inspections.clear();
    for (PullRequest &pull : parsedEach(*listed, gitlab::parseMergeRequest)) {
        if (m_inspections.try_emplace(pull.number, std::exchange(pull.inspection, {})).second)
            pulls.push_back(std::move(pull));
    }
    return pulls;
}

std::vector<Result<Inspection>> GitLabProvider::inspect(std::span<const PullRequest> pulls, size_t /*oneByOneLimit*/,
                                                        const Call & /*call*/)
{
    std::vector<Result<Inspection>> inspections;
    for (const PullRequest &pull : pulls) {
        Inspection unlisted = pull.inspection;
        unlisted.commit = pull.head;
        inspections.emplace_back(m_inspections.try_emplace(pull.number, unlisted).first->second);
    }
    return inspections;
}

Result<std::vector<Deployment>> GitLabProvider::deployments(const Call &call)
{
    if (!api().hasToken())
        return {};
    return api()
        .page(at(u"/deployments"_s, {{u"order_by"_s, u"id"_s}, {u"sort"_s, u"desc"_s}}), {}, call)
        .map([](const RestApi::Page &page) { return parsedEach(page.items, gitlab::parseDeployment); });
}

Result<QString> GitLabProvider::viewer(const Call &call)
{
    return api().object(api().url(u"/user"_s), call).map([](const Json &user) { return user["username"].text(); });
}

} // namespace runboard
