#pragma once

#include "models/analysis/findings/finding.h"
#include "models/analysis/judge/branchhistory.h"

namespace runboard {

/// `subject` tells it apart from others of its kind on this branch.
inline Finding findingOn(const BranchHistory &history, decltype(Finding::facts) facts, const QString &subject)
{
    Finding made{.facts = std::move(facts),
                 .workflow = history.workflow.name,
                 .branch = history.branch,
                 .workflowId = history.workflow.id};
    made.key = QStringList{findingKindKey(made.kind()), history.workflow.id, history.branch, subject}.join(u'/');
    return made;
}

} // namespace runboard
