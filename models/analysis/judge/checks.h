#pragma once

#include "models/analysis/judge/blame.h"

namespace runboard {

struct PullCheck
{
    Check check;
    /// Of a red one.
    std::optional<Attribution> attribution;
    /// Of a job that is stored.
    std::optional<Link> link;
    bool isRequired = false;
    /// The job's id in its run's latest attempt, by which it is run again.
    JobId listedAs{};
    /// Empty where that is its whole name.
    QString shortName;

    Outcome outcome() const { return check.status.outcome; }
    std::optional<Blame> blame() const { return attribution ? std::optional(attribution->blame()) : std::nullopt; }
    bool isProbable() const { return attribution && attribution->isProbable(); }
};

/// The latest result of each job on a commit, and what other services reported, the worst first. `runs` are those that
/// test it, newest first. `isShared` says that it is the head of several open pull requests, whose runs cannot be
/// told apart and so replace nothing.
std::vector<PullCheck> checksOf(std::span<const ExplainedRunPtr> runs, std::span<const Check> reported,
                                const QStringList &required, BlameJudge &judge, bool isShared);

} // namespace runboard
