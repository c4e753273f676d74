#pragma once

#include "models/domain/codehost/pullrequest.h"
#include "models/domain/projects/project.h"
#include "models/domain/runs/run.h"
#include <span>

namespace runboard {

/// The default branch of a workflow, then the names and patterns that the user has added.
QStringList watchedBranches(const Project &project, const QString &workflowId);
/// The same for all workflows.
QStringList watchedBranches(const Project &project);

/// It has a "*", which stands for any text, slashes included.
inline bool isBranchPattern(const QString &name)
{
    return name.contains(u'*');
}

bool isWatchedBranch(const Project &project, const QString &workflowId, const QString &branch);
/// The project as if this branch or tag were the only one that is watched.
Project watchingOnly(Project project, const QString &branch);

inline constexpr Days defaultHistory(90);

/// The times, within `defaultHistory` of the last sync, in which a branch may have runs that are not stored. Newest
/// first.
std::vector<TimeRange> unlistedRanges(const Project &project, const QString &branch);
/// On any watched branch.
bool hasUnlistedRuns(const Project &project);

/// Stands for a commit that has no pull request. On a watched branch it is held against the commits before it, and
/// elsewhere against the default branch. `runs` are its own, and `branch` is where it was pushed, if known.
PullRequest pushOf(const QString &commit, const QString &branch, std::span<const Run> runs, const Project &project);

/// It tests the code of one of the project's watched branches.
bool isWatched(const Run &run, const Project &project);

} // namespace runboard
