#pragma once

#include "models/domain/codehost/pullrequest.h"

#include <QHash>

namespace runboard {

/// Where a pull request's coverage is looked up.
struct CoverageRecords
{
    /// Also one that has no figure.
    std::function<std::optional<CommitCoverage>(CoverageSource, const QString &commit)> find;
    /// The latest figure of a branch's own commits before a time.
    std::function<std::optional<CommitCoverage>(CoverageSource, const QString &branch, Time)> nearestEarlier;
    std::function<std::optional<Time>(const QString &commit)> firstBuilt;
};

struct PullCoverage
{
    CoverageDiff diff;
    /// No run of its base branch has a report to compare with.
    bool lacksBase = false;
    /// The commit that the figures are of, if that is not the head.
    QString earlierCommit;
    /// Jobs failed, so tests may not have run.
    bool mayBeCutShort = false;
};

/// From the most detailed source that has both sides, else from the most detailed that has anything.
std::optional<PullCoverage> pullCoverage(const PullRequest &pull, const CoverageRecords &records);

/// Of two commits that one source has measured.
CoverageDiff coverageBetween(const CommitCoverage *base, const CommitCoverage &head);

} // namespace runboard
