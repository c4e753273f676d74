#include "models/analysis/projectstate.h"

#include "models/analysis/findings/breakages.h"
#include "models/domain/text.h"

namespace runboard {

namespace {

/// The events whose last two decided runs failed.
QStringList failingEvents(const std::vector<Run> &runs)
{
    std::map<QString, std::vector<bool>> failures;
    for (const Run &run : runs) {
        if (isDecided(run.status.outcome))
            failures[run.event].push_back(isFailure(run.status.outcome));
    }
    QStringList events;
    for (const auto &[event, failed] : failures) {
        if (failed.size() >= 2 && failed[0] && failed[1])
            events.append(event);
    }
    return events;
}

} // namespace

QStringList watchedBranches(const Project &project, const QString &workflowId)
{
    QStringList branches{project.ownDefaultBranches.value(workflowId, project.defaultBranch)};
    branches += project.preferences.watchedBranches;
    branches.removeDuplicates();
    return branches;
}

QStringList watchedBranches(const Project &project)
{
    QStringList branches =
        QStringList{project.defaultBranch} + project.ownDefaultBranches.values() + project.preferences.watchedBranches;
    branches.removeDuplicates();
    return branches;
}

std::vector<TimeRange> unlistedRanges(const Project &project, const QString &branch)
{
    const SyncMarks &marks = project.marks;
    const Time now = marks.syncedAt.value_or(Time());
    TimeRanges listed = marks.listed;
    listed.add(marks.listedOnBranch.value(branch));
    return listed.gapsIn({std::max<Time>(marks.wantedFrom.value_or(Time()), now - defaultHistory), now});
}

bool hasUnlistedRuns(const Project &project)
{
    return std::ranges::any_of(watchedBranches(project),
                               [&](const QString &branch) { return !unlistedRanges(project, branch).empty(); });
}

bool isWatched(const Run &run, const Project &project)
{
    const QString branch = run.testedBranch();
    return !branch.isEmpty() && project.follows(run.workflowId)
        && (branch == project.ownDefaultBranches.value(run.workflowId, project.defaultBranch)
            || project.preferences.watchedBranches.contains(branch));
}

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
        if (!isUnderway(run.status.outcome) || run.details == Details::Gone || !project.follows(run.workflowId))
            continue;
        const std::optional<Seconds> usual = median(durations.value(run.workflowId));
        builds.push_back({run.id, run.label(), run.branchLabel(), isWatched(run, project),
                          run.status.outcome == Outcome::Queued,
                          usual ? std::optional(run.started.value_or(run.created) + *usual) : std::nullopt});
    }
    std::ranges::stable_partition(builds, &RunningBuild::isWatched);
    return builds;
}

void ProjectState::judge()
{
    for (Track &track : tracks) {
        const LatestResults latest(track);
        track.findings = findingsOfTrack(track, latest);
        if (!track.workflow.active)
            continue;
        for (const Finding &finding : track.findings) {
            if (finding.kind != Finding::Kind::Broken)
                continue;
            failingWorkflows.append(finding.workflow);
            brokenJobs += std::max(1, int(finding.jobs.size()));
        }
        hasResult = hasResult || latest.hasResult();
        hasUnknownResult = hasUnknownResult || latest.hasUnknownResult();
        for (const ExplainedRun *run : latest.unreadRuns())
            unreadRuns.push_back(run->run);
        for (const QString &event : failingEvents(track.otherRuns))
            unjudged.emplace_back(track.workflow.name, event);
    }
    failingWorkflows.removeDuplicates();
    std::erase_if(tracks, [](const Track &track) { return track.runs.empty(); });
}

std::optional<Doubt> ProjectState::doubt(Time now) const
{
    const SyncMarks &marks = project.marks;
    if (!marks.syncedAt)
        return Doubt::NotSynced;
    if (now - *marks.syncedAt > 24h)
        return Doubt::Stale;
    if (marks.attemptFailed)
        return Doubt::SyncFailed;
    if (awaitsPullRequests || hasUnlistedRuns(project))
        return Doubt::UnlistedRuns;
    if (!std::ranges::all_of(unreadRuns, &Run::live))
        return Doubt::UnreadRuns;
    if (hasUnknownResult)
        return Doubt::UnknownResult;
    if (!unreadRuns.empty())
        return Doubt::UnreadLiveRun;
    return hasResult ? std::nullopt : std::optional(Doubt::NoResult);
}

Outcome ProjectState::outcome(Time now) const
{
    return isBroken() ? Outcome::Failed : doubt(now) ? Outcome::Unknown : Outcome::Passed;
}

QString ProjectState::text(Time now) const
{
    const QString branches = listOf(watchedBranches(project));
    const std::optional<Doubt> reason = doubt(now);
    if (isBroken())
        return Tr::tr("failing on %1: %2").arg(branches, listOf(failingWorkflows, 6));
    if (!reason)
        return Tr::tr("passing on %1").arg(branches);
    if (reason == Doubt::NotSynced)
        return Tr::tr("not synced yet");
    if (reason == Doubt::Stale || reason == Doubt::SyncFailed)
        return Tr::tr("out of date; synced %1").arg(ageText(*project.marks.syncedAt, now));
    return (reason == Doubt::NoResult ? Tr::tr("no result on %1") : Tr::tr("not known yet on %1")).arg(branches);
}

QString ProjectState::doubtText(Time now) const
{
    const std::optional<Doubt> reason = doubt(now);
    if (!reason)
        return {};
    switch (*reason) {
    case Doubt::NotSynced:
        return Tr::tr("It has not been synced yet.");
    case Doubt::Stale:
        return Tr::tr("It was last synced %1.").arg(ageText(*project.marks.syncedAt, now));
    case Doubt::SyncFailed:
        return Tr::tr("The last sync did not reach the latest runs.");
    case Doubt::UnlistedRuns:
        return Tr::tr("Some runs that could count have not been listed yet.");
    case Doubt::UnreadRuns:
    case Doubt::UnreadLiveRun:
        return Tr::tr("The jobs of %Ln run(s) that could count have not all been fetched.", nullptr,
                      int(unreadRuns.size()));
    case Doubt::UnknownResult:
        return Tr::tr("The service gave a latest result that Runboard does not know.");
    case Doubt::NoResult:
        break;
    }
    return Tr::tr("No watched run on %1 has passed or failed.").arg(listOf(watchedBranches(project)));
}

QString ProjectState::unjudgedText() const
{
    QStringList names;
    for (const auto &[workflow, event] : unjudged)
        names.append(Tr::tr("%1 (on %2)").arg(workflow, event));
    names.removeDuplicates();
    return names.isEmpty()
        ? QString()
        : printable(Tr::tr("%1 {keeps|keep} failing, and {is|are} not judged: such runs do not test the branch.",
                           nullptr, int(names.size()))
                        .arg(listOf(names)));
}

} // namespace runboard
