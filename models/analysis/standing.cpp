#include "models/analysis/standing.h"

#include "models/domain/text.h"

namespace runboard {
Standing standingOf(const ProjectState &state, Time now)
{
    if (state.isBroken())
        return Standing::Broken;
    const std::optional<Doubt> doubt = state.doubt(now);
    // The lesser doubts end with the run that is under way.
    if (std::ranges::any_of(state.running, &RunningBuild::isWatched) && (!doubt || doubt >= Doubt::UnreadLiveRun))
        return Standing::Running;
    return doubt ? Standing::Unknown : Standing::Passing;
}

Standing standingOf(std::span<const ProjectState> states, Time now)
{
    std::optional<Standing> worst;
    for (const ProjectState &state : states) {
        if (!state.project.archived)
            worst = std::min(worst.value_or(Standing::Passing), standingOf(state, now));
    }
    return worst.value_or(Standing::Unknown);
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
