#include "models/analysis/findings/branchhealth.h"

namespace runboard {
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
