#include "models/analysis/judge/ruling.h"
#include "models/domain/base/text.h"
#include "models/domain/projects/watched.h"

namespace runboard {

namespace {

std::optional<Gap::Kind> gapOfSync(const SyncMarks &marks, Time now)
{
    if (!marks.syncedAt)
        return Gap::Kind::NotSynced;
    if (marks.isAheadOf(now))
        return Gap::Kind::WrongClock;
    if (now - *marks.syncedAt > 24h)
        return Gap::Kind::Stale;
    return marks.attemptFailed ? std::optional(Gap::Kind::SyncFailed) : std::nullopt;
}

std::optional<Gap::Kind> gapOfResult(Outcome outcome)
{
    switch (outcome) {
    case Outcome::Waiting:
    case Outcome::Running:
    case Outcome::Queued:
        return Gap::Kind::Unfinished;
    case Outcome::Cancelled:
    case Outcome::Gated:
        return Gap::Kind::Cancelled;
    case Outcome::Unknown:
        return Gap::Kind::UnknownResult;
    case Outcome::Failed:
    case Outcome::TimedOut:
    case Outcome::Unstable:
    case Outcome::Allowed:
    case Outcome::Passed:
    case Outcome::Skipped:
        break;
    }
    return std::nullopt;
}

} // namespace

Ruling Ruling::onHealth(const Project &project, BranchEvidence branches, Time now)
{
    return on(listOf(watchedBranches(project)), project, std::move(branches), now);
}

Ruling Ruling::on(const QString &subject, const Project &project, BranchEvidence branches, Time now)
{
    if (const std::optional<Gap::Kind> kind = gapOfSync(project.marks, now))
        branches.gaps.push_back(
            {*kind, {}, kind == Gap::Kind::Stale ? ageText(*project.marks.syncedAt, now) : QString()});
    if (!branches.hasResult && !branches.hasFailure)
        branches.gaps.push_back({Gap::Kind::NoResult, subject});
    std::ranges::stable_sort(branches.gaps, {}, &Gap::kind);

    Ruling ruling;
    ruling.m_hasFailure = branches.hasFailure;
    ruling.m_gaps.clear();
    for (const Gap &gap : branches.gaps) {
        if (std::ranges::count(ruling.m_gaps, gap) == 0)
            ruling.m_gaps.push_back(gap);
    }
    return ruling;
}

Ruling Ruling::onReadiness(const Project &project, std::span<const PullCheck> checks, BranchEvidence branches, Time now)
{
    const bool hasFailedCheck = std::ranges::any_of(checks, isFailure, &PullCheck::outcome);
    branches.hasFailure = branches.hasFailure || hasFailedCheck;
    branches.hasResult = std::ranges::count(checks, Outcome::Passed, &PullCheck::outcome) > 0;
    for (const PullCheck &each : checks) {
        // A gate only repeats the failure of another job.
        if (each.outcome() == Outcome::Gated && hasFailedCheck)
            continue;
        if (const std::optional<Gap::Kind> kind = gapOfResult(each.outcome()))
            branches.gaps.push_back({*kind, each.check.isOutside() ? each.check.name : each.check.maker});
    }
    return on({}, project, std::move(branches), now);
}

} // namespace runboard
