#pragma once

#include "models/analysis/pulls/pullchecks.h"

namespace runboard {

/// A pull request with all that belongs to it.
struct PullSummary
{
    PullRequest pull;
    /// The worst first.
    std::vector<PullCheck> checks;
    /// Of all its commits, newest first.
    std::vector<RunPtr> runs;
    std::vector<Deployment> deployments;
    std::optional<CoverageDiff> coverage;

    /// That of its worst check; absent with none.
    std::optional<Outcome> outcome() const;
    int count(PullCheck::Blame blame) const;
    int count(Outcome outcome) const;
    /// It has red checks, and every one of them is red on its base branch too.
    bool onlyInherits() const;
    /// By a check, a review, a conflict or being a draft.
    bool isHeldUp() const;
    /// "11 passed", or "6 failed, 43 passed".
    QString checksText() const;
    /// What holds it up, the most pressing as the headline.
    Summary summary() const;
    /// "open", "draft", "merged" or "closed", for people.
    QString stateText() const;
};

/// The names in reports, which never change. No review decision is the empty text.
QString pullStateKey(PullRequest::State state);
QString reviewKey(Inspection::Review review);
QString reviewText(Inspection::Review review);

} // namespace runboard
