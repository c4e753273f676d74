#pragma once

#include "models/analysis/judge/checks.h"
#include "models/analysis/judge/ruling.h"
#include "models/analysis/judge/waitstate.h"
#include "models/analysis/pulls/pullcoverage.h"
#include "models/analysis/runs/runsummary.h"
#include "models/domain/runs/abilities.h"

namespace runboard {

/// A pull request with all that belongs to it.
struct PullSummary
{
    PullRequest pull;
    /// The worst first.
    std::vector<PullCheck> checks;
    /// Of all its commits, newest first.
    std::vector<RunListItem> runs;
    std::vector<Deployment> deployments;
    std::optional<PullCoverage> coverage;
    /// Its turns in the merge queue, newest first.
    std::vector<RunListItem> queueRuns;
    /// While it is open: how many commits its base has had since its head was tested.
    int commitsBehind = 0;
    /// The readiness of its head.
    Ruling ruling;
    QStringList missingWorkflows;

    /// That of its worst check, but never a pass that the judge does not give. Absent with no checks.
    std::optional<Outcome> outcome() const;
    WaitState waitState() const { return waitStateOf(checks, ruling); }
    int count(Blame blame) const;
    int count(Outcome outcome) const;
    /// It has red checks, and every one of them is red on its base branch too.
    bool onlyInherits() const;
    /// Its base has moved on so far that a pass says little.
    bool isOutOfDate() const { return commitsBehind >= 10; }
    /// Some check is excused only by its name.
    bool isProbably(Blame blame) const;

    /// While it is open, its worst merge-queue run of the latest turn, unless it has been tested again since.
    const RunListItem *queueResult() const;
    /// What runs its flaky checks again, and no other failed one. On most services a run takes one at a time.
    std::vector<std::pair<Action, Link>> flakyReruns(const Abilities &abilities) const;
    /// What runs all that has failed on its head again.
    std::vector<std::pair<Action, Link>> failedReruns(const Abilities &abilities) const;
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
