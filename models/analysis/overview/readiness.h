#pragma once

#include "models/analysis/findings/projectstate.h"
#include "models/analysis/pulls/pullsummary.h"

namespace runboard {

/// With neither, the latest commit of the filter's branch, or of the default one.
struct ReadinessChoice
{
    /// Whole, or its first characters.
    QString commit;
    std::optional<qint64> pull;
};

/// What one workflow, or one other service, made of a commit.
struct WorkflowResult
{
    QString name;
    Outcome outcome = Outcome::Unknown;
    std::optional<RunListItem> run;
    /// It did not run on this commit, so this is its latest result on the branch.
    bool isOfEarlierCommit = false;
};

/// Whether one commit is ready, and else what blocks it.
struct Readiness
{
    /// Empty if the branch has no runs.
    QString commit;
    QString title;
    QString branch;
    std::optional<PullSummary> pull;
    /// The worst first.
    std::vector<WorkflowResult> results;
    std::vector<Finding> breakages;
    Ruling ruling;
    /// The workflows that ran for each of the like commits before it, and not for this one.
    QStringList missingWorkflows;

    Outcome outcome() const { return ruling.outcome(); }
    QStringList namesOf(bool (*matches)(Outcome)) const;
    /// The findings of its branch, and first those of its breakages that these lack.
    std::vector<Finding> withOthers(const std::vector<Finding> &ofBranch) const;
};

/// The worst check of each workflow and service. `runs` are those of the checks.
std::vector<WorkflowResult> workflowResults(std::span<const PullCheck> checks, std::span<const RunListItem> runs);

} // namespace runboard
