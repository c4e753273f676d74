#include "models/analysis/findings/projectstate.h"

#include "models/domain/statistics.h"
#include "models/domain/watched.h"

namespace runboard {

std::vector<RunningBuild> runningBuilds(std::span<const Run> runs, const Project &project)
{
    constexpr size_t passesConsulted = 15;
    QHash<QString, std::vector<Seconds>> durations;
    for (const Run &run : runs) {
        // A re-run repeats only some jobs, and so is quicker.
        if (run.status.outcome == Outcome::Passed && run.attempt == 1
            && durations[run.workflowId].size() < passesConsulted)
            durations[run.workflowId].push_back(run.updated - run.started.value_or(run.created));
    }
    std::vector<RunningBuild> builds;
    for (const Run &run : runs) {
        if (!isUnderway(run.status.outcome) || run.fetchState == FetchState::Gone || !project.follows(run.workflowId))
            continue;
        const std::optional<Seconds> usual = median(durations.value(run.workflowId));
        builds.push_back({run.id, run.label(), run.branchLabel(), isWatched(run, project),
                          run.status.outcome == Outcome::Queued,
                          usual ? std::optional(run.started.value_or(run.created) + *usual) : std::nullopt});
    }
    std::ranges::stable_partition(builds, &RunningBuild::isWatched);
    return builds;
}

QStringList ProjectState::failingWorkflows() const
{
    QStringList names;
    for (const BranchState &branch : branches) {
        if (branch.isBroken() && !names.contains(branch.workflow.name))
            names.append(branch.workflow.name);
    }
    return names;
}

int ProjectState::brokenJobs() const
{
    qsizetype count = 0;
    for (const BranchState &branch : branches) {
        QSet<QString> jobs;
        for (const Finding &finding : branch.findings) {
            if (finding.kind() == Finding::Kind::Broken)
                jobs.unite(finding.jobs.isEmpty() ? QSet{QString()} : QSet(finding.jobs.begin(), finding.jobs.end()));
        }
        count += jobs.size();
    }
    return int(count);
}

const Finding *ProjectState::breakageOf(const RunId &run, const QString &jobName) const
{
    for (const BranchState &branch : branches) {
        for (const Finding &finding : branch.findings) {
            if (finding.kind() == Finding::Kind::Broken && finding.evidence->run == run
                && finding.jobs.contains(jobName))
                return &finding;
        }
    }
    return nullptr;
}

std::vector<UnreadRun> ProjectState::unreadRuns() const
{
    std::vector<UnreadRun> runs;
    for (const BranchState &branch : branches)
        runs.insert(runs.end(), branch.unreadRuns.begin(), branch.unreadRuns.end());
    return runs;
}

std::vector<std::pair<QString, QString>> ProjectState::unjudged() const
{
    std::vector<std::pair<QString, QString>> failing;
    for (const BranchState &branch : branches) {
        for (const QString &event : branch.failingEvents)
            failing.emplace_back(branch.workflow.name, event);
    }
    return failing;
}

std::vector<UnusableWorkflow> ProjectState::unusableWorkflows() const
{
    std::vector<UnusableWorkflow> unusable = project.marks.unusableWorkflows;
    std::erase_if(unusable, [this](const UnusableWorkflow &each) {
        const auto workflow = std::ranges::find(workflows, each.workflowId, &Workflow::id);
        return !project.follows(each.workflowId) || !isWatchedBranch(project, each.workflowId, each.branch)
            || (workflow != workflows.end() && !workflow->active);
    });
    return unusable;
}

std::optional<Doubt> ProjectState::doubt(Time now) const
{
    const SyncMarks &marks = project.marks;
    if (!marks.syncedAt)
        return Doubt::NotSynced;
    if (marks.isAheadOf(now))
        return Doubt::WrongClock;
    if (now - *marks.syncedAt > 24h)
        return Doubt::Stale;
    if (marks.attemptFailed)
        return Doubt::SyncFailed;
    if (!unusableWorkflows().empty())
        return Doubt::UnusableWorkflow;
    if (awaitsPullRequests || hasUnlistedRuns(project))
        return Doubt::UnlistedRuns;
    const std::vector<UnreadRun> unread = unreadRuns();
    if (!std::ranges::all_of(unread, &UnreadRun::live))
        return Doubt::UnreadRuns;
    if (std::ranges::any_of(branches, &BranchState::hasUnknownResult))
        return Doubt::UnknownResult;
    if (!unread.empty())
        return Doubt::UnreadLiveRun;
    return hasResult() ? std::nullopt : std::optional(Doubt::NoResult);
}

Outcome ProjectState::outcome(Time now) const
{
    return isBroken() ? Outcome::Failed : doubt(now) ? Outcome::Unknown : Outcome::Passed;
}

} // namespace runboard
