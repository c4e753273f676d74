#include "models/analysis/judge/waitstate.h"

namespace runboard {

bool isPending(const Gap &gap)
{
    using enum Gap::Kind;
    constexpr std::array passing{SyncFailed, UnlistedRuns, UnreadRuns,   UnreadLiveRun,
                                 Unfinished, UnreadChecks, MissingCheck, AwaitedWorkflow};
    return std::ranges::count(passing, gap.kind) > 0;
}

WaitState waitStateOf(std::span<const PullCheck> checks, const Ruling &ruling)
{
    if (ruling.outcome() == Outcome::Passed)
        return WaitState::Ready;
    const auto isNew = [](const PullCheck &check) {
        return isFailure(check.outcome()) && check.blame().value_or(Blame::New) == Blame::New;
    };
    if (std::ranges::any_of(checks, isNew))
        return WaitState::HasNewFailure;
    if (checks.empty() || std::ranges::any_of(ruling.gaps(), isPending))
        return WaitState::Pending;
    const bool isSure = ruling.gaps().empty() && std::ranges::none_of(checks, &PullCheck::isProbable);
    return isSure && std::ranges::any_of(checks, isFailure, &PullCheck::outcome) ? WaitState::Excused
                                                                                 : WaitState::CannotTell;
}

} // namespace runboard
