#pragma once

#include "models/analysis/pulls/pullchecks.h"
#include "models/analysis/pulls/pullcoverage.h"
#include "models/analysis/runs/runsummary.h"

namespace runboard {

/// A pull request with all that belongs to it.
struct PullSummary
{
    PullRequest pull;
    /// The worst first.
    std::vector<PullCheck> checks;
    /// Of all its commits, newest first.
    std::vector<RunBrief> runs;
    std::vector<Deployment> deployments;
    std::optional<PullCoverage> coverage;

    /// That of its worst check; absent with none.
    std::optional<Outcome> outcome() const;
    int count(PullCheck::Blame blame) const;
    int count(Outcome outcome) const;
    /// It has red checks, and every one of them is red on its base branch too.
    bool onlyInherits() const;
    /// By a check, a review, a conflict or being a draft.
    bool isHeldUp() const;
    /// Each environment's latest deployment, where that failed.
    std::vector<Deployment> failedDeployments() const;
};

/// The names in reports, which never change. No review decision is the empty text.
QString pullStateKey(PullRequest::State state);
QString reviewKey(Inspection::Review review);

/// A deployment, with the pull request that it is of.
struct Deployed
{
    Deployment deployment;
    std::optional<PullRequest> pull;
};

struct Environment
{
    QString name;
    /// Newest first: the latest in any case, and the others of the period.
    std::vector<Deployed> history;
};

} // namespace runboard
