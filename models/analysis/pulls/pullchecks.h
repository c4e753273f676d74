#pragma once

#include "models/analysis/findings/flakes.h"
#include "models/analysis/runs/explainedrun.h"
#include "models/domain/pullrequest.h"

namespace runboard {

struct PullCheck
{
    /// Why a red check is red. The most urgent first.
    enum class Blame : quint8 { New, Flaky, Inherited };

    Check check;
    std::optional<Blame> blame;
    /// Of a job that is stored.
    std::optional<Link> link;
    /// The blame goes by the job's name, as neither side has a readable error.
    bool isProbable = false;
    bool isRequired = false;
    /// The job's id in its run's latest attempt, by which it is run again.
    JobId listedAs{};
    /// Empty where that is its whole name.
    QString shortName;

    Outcome outcome() const { return check.status.outcome; }
};

/// The name in reports, which never changes.
QString blameKey(PullCheck::Blame blame);

/// What a pull request's red checks are held against.
struct Baseline
{
    /// Of its base branch, newest first.
    std::vector<ExplainedRunPtr> runs;
    const KnownFlakes &flakes;
    const BranchChecks *tip = nullptr;
};

/// The latest result of each job at its head, and what other services reported, the worst first.
/// `runs` are its own at that commit, newest first.
std::vector<PullCheck> checksOf(const PullRequest &pull, std::span<const ExplainedRunPtr> runs,
                                const Baseline &baseline);

} // namespace runboard
