#pragma once

#include "models/domain/codehost/checksurvey.h"
#include "models/domain/projects/project.h"

namespace runboard {

/// What is known of a change before the service is asked. It has a commit or a pull request, or both.
struct ChangeAddress
{
    QString commit;
    std::optional<qint64> pull;
    /// The branch that it was pushed to, and the owner of that repository.
    QString branch;
    QString owner;
};

/// What one look at the service has shown of one commit. It stands in for a sync when that commit is judged, and is
/// never stored, as it says nothing of the rest of the project.
struct CommitLook
{
    /// Its head is the commit, even where the branch has another by now.
    PullRequest change;
    /// The latest commit of its branch, if the service has said.
    QString tip;
    std::optional<Time> firstRun;
    SyncMarks marks;
    CheckSurvey survey;
    /// The service has listed the runs of just this commit.
    bool hasAllRuns = false;
    /// A log that could change the blame may still come.
    bool awaitsLogs = false;
};

} // namespace runboard
