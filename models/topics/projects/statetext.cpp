#include "models/topics/projects/statetext.h"

#include "models/domain/base/text.h"
#include "models/domain/projects/watched.h"

namespace runboard {

namespace {

QString gapSentence(const Gap &first, const QStringList &subjects)
{
    const QString names = listOf(subjects);
    const auto withCause = [&](const QString &text) {
        const QString cause = first.detail.endsWith(u'.') ? first.detail.chopped(1) : first.detail;
        return cause.isEmpty() ? Tr::tr("%1.").arg(text) : Tr::tr("%1: %2.").arg(text, cause);
    };
    switch (first.kind) {
    case Gap::Kind::NotSynced:
        return Tr::tr("It has not been synced yet.");
    case Gap::Kind::WrongClock:
        return Tr::tr("Its last sync is dated in the future, so a clock is or was wrong. Sync again.");
    case Gap::Kind::Stale:
        return Tr::tr("It was last synced %1.").arg(first.detail);
    case Gap::Kind::SyncFailed:
        return Tr::tr("The last sync did not reach the latest runs.");
    case Gap::Kind::InvalidWorkflow:
        return withCause(Tr::tr("%1 is not a valid workflow, so it starts no runs").arg(first.subject));
    case Gap::Kind::UnlistedRuns:
        return Tr::tr("Some runs that could count have not been listed yet.");
    case Gap::Kind::UnreadRuns:
    case Gap::Kind::UnreadLiveRun:
        return Tr::tr("The jobs of runs of %1 that could count have not all been fetched.").arg(names);
    case Gap::Kind::UnknownResult:
        return Tr::tr("The service gave %1 a latest result that Runboard does not know.").arg(names);
    case Gap::Kind::Unfinished:
        return Tr::tr("There is no result from %1 yet.").arg(names);
    case Gap::Kind::Cancelled:
        return Tr::tr("There is no result from %1, because of a cancellation.").arg(names);
    case Gap::Kind::UnreadChecks:
        return withCause(Tr::tr("What other services have reported on it has not been read"));
    case Gap::Kind::RefusedChecks:
        return Tr::tr("The token may not read the checks of other services.");
    case Gap::Kind::TooManyChecks:
        return Tr::tr("It has more checks than are read.");
    case Gap::Kind::UnreadRules:
        return withCause(Tr::tr("The checks that %1 requires have not been read").arg(names));
    case Gap::Kind::MissingCheck:
        return Tr::tr("Required, but not reported: %1.").arg(names);
    case Gap::Kind::AwaitedWorkflow:
        return Tr::tr("Expected to start, as on the commits before: %1.").arg(names);
    case Gap::Kind::UnreadLog:
        return Tr::tr("A log has not been read.");
    case Gap::Kind::TooManyFailures:
        return Tr::tr("A job has more failures than are kept.");
    case Gap::Kind::NoResult:
        break;
    }
    return names.isEmpty() ? Tr::tr("Nothing has passed or failed on it.")
                           : Tr::tr("No watched run on %1 has passed or failed.").arg(names);
}

} // namespace

QStringList gapSentences(const Ruling &ruling, const QList<Gap::Kind> &leftOut)
{
    QStringList lines;
    const Gaps &gaps = ruling.gaps();
    for (auto first = gaps.begin(); first != gaps.end();) {
        QStringList subjects;
        auto end = first;
        for (; end != gaps.end() && end->kind == first->kind; ++end)
            subjects.append(end->subject);
        subjects.removeAll(QString());
        if (!leftOut.contains(first->kind) && (first->kind != Gap::Kind::NoResult || lines.isEmpty()))
            lines.append(printable(gapSentence(*first, subjects)));
        first = end;
    }
    return lines;
}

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
