#pragma once

#include "models/analysis/runs/explainedrun.h"
#include "models/domain/pullrequest.h"

#include <QSet>

namespace runboard {

struct PullCheck
{
    /// Why a red check is red. The most urgent first.
    enum class Blame : quint8 { New, Flaky, Inherited };

    Check check;
    std::optional<Blame> blame;
    /// Of a job that is stored.
    std::optional<Link> link;

    Outcome outcome() const { return check.status.outcome; }
};

/// The name in reports, which never changes.
QString blameKey(PullCheck::Blame blame);

/// What a pull request's red checks are held against.
struct Baseline
{
    /// Of its base branch, newest first.
    std::vector<ExplainedRunPtr> runs;
    /// By `jobKey()`.
    const QSet<QString> &flakyJobs;
    const BranchChecks *tip = nullptr;
};

/// The latest result of each job at its head, and what other services reported, the worst first.
/// `runs` are its own at that commit, newest first.
std::vector<PullCheck> checksOf(const PullRequest &pull, std::span<const ExplainedRunPtr> runs,
                                const Baseline &baseline);

} // namespace runboard
