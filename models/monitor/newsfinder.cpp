#include "models/monitor/newsfinder.h"

#include "models/monitor/noticequeue.h"
#include "models/topics/problems/failuretext.h"
#include "models/topics/summaries/noticetext.h"

namespace runboard {

namespace {

/// As long as a run can last.
constexpr Days noticeHorizon(35);

Done addRuns(Index &index, NewsSources &sources)
{
    std::vector<RunId> ids;
    for (const QString &key : sources.scope->project().preferences.awaitedRuns)
        ids.push_back({key.section(u'/', 0, -2)});
    for (const BranchState &branch : sources.scope->state.branches) {
        if (!branch.settled)
            continue;
        ids.push_back(branch.settled->latest);
        for (const Finding &breakage : branch.settled->breakages)
            ids.push_back(breakage.evidence->run);
    }
    return index.listItems(sources.scope->project().id, ids).map([&](const std::vector<RunListItem> &runs) {
        for (const RunListItem &run : runs)
            sources.runs.emplace(run.run.id, run);
    });
}

Done addDeployments(Index &index, NewsSources &sources)
{
    return index.environments(sources.scope, 1).and_then([&](const std::vector<Environment> &environments) -> Done {
        for (const Environment &environment : environments) {
            const Deployment &latest = environment.history.front().deployment;
            if (!isFailure(latest.outcome()))
                continue;
            const Result<RunList> failed = index.runs(
                sources.scope, {{latest.commit}, {Outcome::Failed, Outcome::TimedOut, Outcome::Unstable}}, 1);
            if (!failed)
                return failure(failed.error());
            sources.failedDeployments.emplace_back(latest,
                                                   failed->runs.empty() ? RunId() : failed->runs.front().run.id);
        }
        return {};
    });
}

Done addOwnChanges(Index &index, NewsSources &sources)
{
    constexpr auto logAwaitedFor = 3min;
    const ScopePtr &scope = sources.scope;
    const QString &viewer = scope->codeHost.marks.viewer;
    if (viewer.isEmpty())
        return {};
    Done listed = index.pushes(scope, viewer).and_then([&](std::vector<PullSummary> pushes) {
        sources.ownPulls = std::move(pushes);
        return index.forEachPull(scope, [&](const PullSummary &pull) { sources.ownPulls.push_back(pull); }, viewer);
    });
    for (const PullSummary &own : sources.ownPulls) {
        for (const RunListItem &run : own.runs)
            sources.runs.emplace(run.run.id, run);
        if (!own.pull.isOpen() || own.count(Blame::New) == 0)
            continue;
        const Result<std::vector<Failure>> failures = failuresOfChange(index, scope, own);
        if (!failures)
            return failure(failures.error());
        const Failure &first = failures->front();
        sources.ownErrors.insert(own.pull.head, sentences({shortened(first.text(), 200), placeText(first)}));
        if (!first.jobs.empty() && first.jobs.front().job->hasUnreadLog()
            && first.jobs.front().job->job.completed > scope->now - logAwaitedFor)
            sources.awaitedLogs.insert(own.pull.head);
    }
    return listed;
}

Result<NewsSources> newsSources(Index &index, ProjectId id, Time now)
{
    NewsSources sources;
    return index.scope(id, {.since = now - noticeHorizon}, now)
        .and_then([&](const ScopePtr &scope) { return index.findings(sources.scope = scope); })
        .and_then([&](std::vector<Finding> findings) {
            sources.findings = std::move(findings);
            return addOwnChanges(index, sources);
        })
        .and_then([&] { return addRuns(index, sources); })
        .and_then([&] { return addDeployments(index, sources); })
        .map([&] { return std::move(sources); });
}

} // namespace

Result<std::vector<Notice>> takeNotices(Index &index, ProjectId id, Time now, const std::optional<Notice> &extra,
                                        NoticeChannel channel)
{
    const Result<NewsSources> sources = newsSources(index, id, now);
    if (!sources)
        return failure(sources.error());
    const Project &project = sources->scope->project();
    std::vector<Notice> waiting;
    const auto edit = [&](NoticeLedger &ledger) {
        noticequeue::open(ledger, channel);
        std::vector<Notice> notices;
        if (project.marks.syncedAt) {
            for (const News &news : findNews(*sources, ledger))
                notices.push_back(noticeOf(news, *sources));
        }
        if (extra)
            notices.push_back(*extra);

        noticequeue::add(ledger, std::move(notices));
        waiting = noticequeue::waitingIn(ledger, project, channel);
    };
    return index.editNoticeLedger(id, edit).map([&] { return std::move(waiting); });
}

} // namespace runboard
