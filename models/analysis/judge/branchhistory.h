#pragma once

#include "models/analysis/runs/explainedrun.h"
#include "models/domain/projects/project.h"

namespace runboard {

/// The watched runs of one workflow on one branch.
struct BranchHistory
{
    Workflow workflow;
    QString branch;
    /// Oldest first.
    std::vector<ExplainedRunPtr> runs;
    /// The latest runs on the branch that are not watched, such as those of a comment. Newest first, without jobs.
    std::vector<Run> otherRuns;

    /// Puts the runs of one commit in the order of their latest attempts.
    /// A job that passed in the merge queue and then failed on the very same commit has not been fixed in between, so
    /// that pass is made to count as no result.
    void settleRunsOfOneCommit();
};

} // namespace runboard
