#pragma once

#include "models/domain/codehost/pullrequest.h"

#include <span>

namespace runboard {

/// From its opening to its closing, with some slack for what those set off.
TimeRange lifeOf(const PullRequest &pull);

/// Of the pull requests from a run's fork and branch, the one that was open at the time. GitHub names a run's pull
/// request only while that is open, and never for a fork.
std::optional<qint64> pullOpenAt(const Run &run, std::span<const PullRequest> fromItsBranch);
/// It tests that branch of the project's own.
bool isOfBranch(const Run &run, const QString &branch);
/// `run` has its pull request filled in.
bool belongsTo(const Run &run, const PullRequest &pull);
/// `isOwnCommit` says that a run of the pull request built the deployed commit.
bool deploys(const Deployment &deployment, const PullRequest &pull, const QString &defaultBranch, bool isOwnCommit);

} // namespace runboard
