#include "models/wording/statetext.h"

#include "models/domain/base/text.h"
#include "models/domain/projects/watched.h"
#include "models/wording/gaptext.h"

namespace runboard {

QString stateText(const ProjectState &state, Time now)
{
    const QString branches = listOf(watchedBranches(state.project));
    const std::optional<Gap::Kind> reason = state.health(now).weightiestGap();
    if (state.isBroken())
        return Tr::tr("failing on %1: %2").arg(branches, listOf(state.failingWorkflows(), 6));
    if (!reason)
        return Tr::tr("passing on %1").arg(branches);
    if (reason == Gap::Kind::NotSynced)
        return Tr::tr("not synced yet");
    if (reason == Gap::Kind::InvalidWorkflow)
        return printable(Tr::tr("not running: %1 is not a valid workflow").arg(state.unusableWorkflows().front().path));
    if (reason == Gap::Kind::Stale || reason == Gap::Kind::SyncFailed)
        return Tr::tr("out of date; synced %1").arg(ageText(*state.project.marks.syncedAt, now));
    return (reason == Gap::Kind::NoResult ? Tr::tr("no result on %1") : Tr::tr("not known yet on %1")).arg(branches);
}

QString doubtText(const ProjectState &state, Time now)
{
    return gapSentences(state.health(now)).value(0);
}

QString unjudgedText(const ProjectState &state)
{
    QStringList names;
    for (const auto &[workflow, event] : state.unjudged())
        names.append(Tr::tr("%1 (on %2)").arg(workflow, event));
    names.removeDuplicates();
    return printable(
        sentences({names.isEmpty() ? QString()
                                   : Tr::tr("%1 keep failing, and are not judged: such runs do not test the branch.",
                                            nullptr, int(names.size()))
                                         .arg(listOf(names)),
                   state.dormantBranches.isEmpty()
                       ? QString()
                       : Tr::tr("Not judged, after %1 days without a run: %2.")
                             .arg(numberText(defaultHistory.count()), listOf(state.dormantBranches, 6))}));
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
