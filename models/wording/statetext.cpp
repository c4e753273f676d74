#include "models/wording/statetext.h"

#include "models/domain/text.h"
#include "models/domain/watched.h"

namespace runboard {

QString stateText(const ProjectState &state, Time now)
{
    const QString branches = listOf(watchedBranches(state.project));
    const std::optional<Doubt> reason = state.doubt(now);
    if (state.isBroken())
        return Tr::tr("failing on %1: %2").arg(branches, listOf(state.failingWorkflows(), 6));
    if (!reason)
        return Tr::tr("passing on %1").arg(branches);
    if (reason == Doubt::NotSynced)
        return Tr::tr("not synced yet");
    if (reason == Doubt::UnusableWorkflow)
        return printable(Tr::tr("not running: %1 is not a valid workflow").arg(state.unusableWorkflows().front().path));
    if (reason == Doubt::Stale || reason == Doubt::SyncFailed)
        return Tr::tr("out of date; synced %1").arg(ageText(*state.project.marks.syncedAt, now));
    return (reason == Doubt::NoResult ? Tr::tr("no result on %1") : Tr::tr("not known yet on %1")).arg(branches);
}

QString doubtText(const ProjectState &state, Time now)
{
    const std::optional<Doubt> reason = state.doubt(now);
    if (!reason)
        return {};
    switch (*reason) {
    case Doubt::NotSynced:
        return Tr::tr("It has not been synced yet.");
    case Doubt::WrongClock:
        return Tr::tr("Its last sync is dated in the future, so a clock is or was wrong. Sync again.");
    case Doubt::UnusableWorkflow: {
        const UnusableWorkflow first = state.unusableWorkflows().front();
        return printable(Tr::tr("%1 on %2 is not a valid workflow, so it starts no runs: %3.")
                             .arg(first.path, first.branch, first.cause));
    }
    case Doubt::Stale:
        return Tr::tr("It was last synced %1.").arg(ageText(*state.project.marks.syncedAt, now));
    case Doubt::SyncFailed:
        return Tr::tr("The last sync did not reach the latest runs.");
    case Doubt::UnlistedRuns:
        return Tr::tr("Some runs that could count have not been listed yet.");
    case Doubt::UnreadRuns:
    case Doubt::UnreadLiveRun:
        return Tr::tr("The jobs of %Ln runs that could count have not all been fetched.", nullptr,
                      int(state.unreadRuns().size()));
    case Doubt::UnknownResult:
        return Tr::tr("The service gave a latest result that Runboard does not know.");
    case Doubt::NoResult:
        break;
    }
    return Tr::tr("No watched run on %1 has passed or failed.").arg(listOf(watchedBranches(state.project)));
}

QString unjudgedText(const ProjectState &state)
{
    QStringList names;
    for (const auto &[workflow, event] : state.unjudged())
        names.append(Tr::tr("%1 (on %2)").arg(workflow, event));
    names.removeDuplicates();
    return names.isEmpty() ? QString()
                           : printable(Tr::tr("%1 keep failing, and are not judged: such runs do not test the branch.",
                                              nullptr, int(names.size()))
                                           .arg(listOf(names)));
}

QString buildText(const RunningBuild &build, Time now)
{
    const QString progress = build.isQueued ? Tr::tr("queued")
        : !build.expectedEnd                ? Tr::tr("running")
        : build.expectedEnd <= now
        ? Tr::tr("taking longer than usual")
        : Tr::tr("about %1 left").arg(roughDurationText(std::max<Seconds>(*build.expectedEnd - now, 1min)));
    return Tr::tr("%1 on %2: %3").arg(build.label, build.branch, progress);
}

} // namespace runboard
