#include "models/analysis/standing.h"

#include "models/domain/text.h"

namespace runboard {
namespace {

/// Several polls, even without a token.
constexpr auto outOfDateAfter = 1h;

} // namespace

Standing standingOf(const ProjectState &state, Time now)
{
    if (isFailure(state.outcome))
        return Standing::Broken;
    if (!state.doubt(now).isEmpty() || state.project.marks.syncedAt < now - outOfDateAfter)
        return Standing::OutOfDate;
    return std::ranges::any_of(state.running, &RunningBuild::isWatched) ? Standing::Running : Standing::Passing;
}

Standing standingOf(std::span<const ProjectState> states, Time now)
{
    std::optional<Standing> worst;
    for (const ProjectState &state : states) {
        if (!state.project.archived)
            worst = std::min(worst.value_or(Standing::Passing), standingOf(state, now));
    }
    return worst.value_or(Standing::OutOfDate);
}

QString standingText(const ProjectState &state, Time now)
{
    const std::optional<Time> &synced = state.project.marks.syncedAt;
    return synced && standingOf(state, now) == Standing::OutOfDate
        ? Tr::tr("out of date; synced %1").arg(ageText(*synced, now))
        : state.text();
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
