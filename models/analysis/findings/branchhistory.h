#pragma once

#include "models/analysis/findings/finding.h"
#include "models/analysis/runs/explainedrun.h"
#include "models/domain/project.h"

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

    /// A job that passed in the merge queue and then failed on the very same commit has not been mended in between, so
    /// that pass is made to count as no result.
    void discountOverruledPasses();

    /// A finding about it. `subject` tells it apart from others of its kind on this branch.
    Finding finding(decltype(Finding::facts) facts, const QString &subject) const
    {
        Finding made{.facts = std::move(facts), .workflow = workflow.name, .branch = branch, .workflowId = workflow.id};
        made.key = QStringList{findingKindKey(made.kind()), workflow.id, branch, subject}.join(u'/');
        return made;
    }
};

} // namespace runboard
