#include "models/analysis/findings/projectstate.h"

#include "models/domain/base/text.h"
#include "models/domain/projects/watched.h"
#include "models/domain/runs/statistics.h"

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

BranchEvidence ProjectState::evidence() const
{
    BranchEvidence evidence{isBroken(), std::ranges::any_of(branches, &BranchState::hasResult)};
    Gaps &gaps = evidence.gaps;
    for (const UnusableWorkflow &each : unusableWorkflows())
        gaps.push_back({Gap::Kind::InvalidWorkflow, Tr::tr("%1 on %2").arg(each.path, each.branch), each.cause});
    if (project.marks.syncedAt && (awaitsPullRequests || hasUnlistedRuns(project)))
        gaps.push_back({Gap::Kind::UnlistedRuns});
    for (const BranchState &branch : branches) {
        for (const UnreadRun &run : branch.unreadRuns)
            gaps.push_back({run.live ? Gap::Kind::UnreadLiveRun : Gap::Kind::UnreadRuns, branch.workflow.name});
        if (branch.hasUnknownResult)
            gaps.push_back({Gap::Kind::UnknownResult, branch.workflow.name});
    }
    return evidence;
}

bool ProjectState::explains(const Outage &outage) const
{
    const JobMention &first = outage.failures.front();
    const auto isIt = [&](const Finding &finding) {
        if (finding.kind() != Finding::Kind::Broken || !finding.confirmed
            || finding.when > outage.ended.value_or(Time::max()))
            return false;
        if (outage.error && finding.error)
            return outage.error->key == finding.error->key;
        return finding.workflowId == first.run.workflowId && finding.jobs.contains(first.name);
    };
    return std::ranges::any_of(branches,
                               [&](const BranchState &branch) { return std::ranges::any_of(branch.findings, isIt); });
}

BranchHealth healthOf(const ProjectState &state, Time now)
{
    if (state.isBroken())
        return BranchHealth::Broken;
    const std::optional<Gap::Kind> gap = state.health(now).weightiestGap();
    // The lesser gaps end with the run that is under way.
    if (std::ranges::any_of(state.running, &RunningBuild::isWatched) && (!gap || gap >= Gap::Kind::UnreadLiveRun))
        return BranchHealth::Running;
    return gap ? BranchHealth::Unknown : BranchHealth::Passing;
}

BranchHealth healthOf(std::span<const ProjectState> states, Time now)
{
    std::optional<BranchHealth> worst;
    for (const ProjectState &state : states) {
        if (!state.project.archived)
            worst = std::min(worst.value_or(BranchHealth::Passing), healthOf(state, now));
    }
    return worst.value_or(BranchHealth::Unknown);
}

} // namespace runboard
