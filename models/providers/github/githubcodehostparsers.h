#pragma once

#include "models/domain/codehost/checksurvey.h"
#include "models/domain/projects/knownissue.h"
#include "models/providers/common/codehost.h"
#include "models/providers/github/githubparsers.h"

/// Pure functions from GitHub's JSON to pull requests, checks, deployments and diffs.
namespace runboard::github {

struct Comment
{
    qint64 issue = 0;
    QString author;
    QString body;
};

[[nodiscard]] Result<PullRequest> parsePullRequest(const Json &object);
[[nodiscard]] Result<Page<PullRequest>> parsePullRequests(const Json &body);
[[nodiscard]] Result<Page<Check>> parseStatuses(const Json &body);
[[nodiscard]] Result<Page<Check>> parseChecks(const Json &body);
[[nodiscard]] Result<Page<Comment>> parseComments(const Json &body);
[[nodiscard]] Result<Page<Deployment>> parseDeployments(const Json &body);
[[nodiscard]] Result<Page<RunArtifact>> parseRunArtifacts(const Json &body);
/// Of a commit or a comparison.
[[nodiscard]] Result<Diff> parseChangedFiles(const Json &body);
[[nodiscard]] Result<Diff> parseComparedFiles(const Json &body);
/// Its block is left out unless a member wrote it.
[[nodiscard]] Result<TrackedIssue> parseIssue(const Json &object);
[[nodiscard]] Result<Page<TrackedIssue>> parseIssues(const Json &body);
/// Their whole names, and an empty one for each archived repository and fork.
[[nodiscard]] Result<Page<QString>> parseOwnRepositories(const Json &body);

/// From REST's list of its statuses, or GraphQL's.
[[nodiscard]] Result<Deployment> withDeploymentState(Deployment deployment, const Json &statuses);

/// From the nodes of GraphQL's `statusCheckRollup.contexts`.
std::vector<Check> checksInRollup(const Json &nodes);
QStringList requiredInRollup(const Json &nodes);
/// The checks that a branch's rulesets require.
[[nodiscard]] Result<Page<QStringList>> parseRequiredChecks(const Json &rules);
/// With what its classic protection requires.
[[nodiscard]] Result<BranchRules> parseBranch(const Json &branch);
/// From GraphQL's `PullRequest`: all but the checks.
Inspection inspectionOf(const Json &pull);

} // namespace runboard::github
