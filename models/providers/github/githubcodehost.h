#pragma once

#include "models/providers/common/codehost.h"
#include "models/providers/github/githubapi.h"

namespace runboard {

/// Lists come by conditional REST requests, and details by GraphQL, or by REST where that is not to be had.
class GitHubCodeHost : public CodeHost
{
public:
    GitHubCodeHost(const GitHubApi &api, SyncHints &hints);

    Result<std::vector<PullRequest>> pullRequests(Time since, bool withAllOpen, const Call &call) override;
    Result<std::vector<PullRequest>> pullRequestsNear(const ChangeAddress &change, const Call &call) override;
    std::vector<Result<Inspection>> inspect(std::span<const PullRequest> pulls, size_t oneByOneLimit,
                                            const Call &call) override;
    Result<BranchChecks> outsideChecks(const QString &ref, bool withApps, const Call &call) override;
    std::vector<Result<CheckOutline>> outlines(const QStringList &commits, const Call &call) override;
    Result<BranchRules> rulesOf(const QString &branch, const Call &call) override;
    Result<std::map<qint64, QString>> recentCoverageComments(const Call &call) override;
    Result<Diff> diff(const QString &base, const QString &head, const Call &call) override;
    Result<std::vector<Deployment>> deployments(const Call &call) override;
    std::vector<Result<Deployment>> withStates(std::span<const Deployment> deployments, size_t oneByOneLimit,
                                               const Call &call) override;
    Result<QString> viewer(const Call &call) override;
    Result<std::vector<TrackedIssue>> knownErrorIssues(const Call &call) override;
    Result<TrackedIssue> issue(qint64 number, const Call &call) override;
    Result<RecentArtifacts> artifactsSince(Time since, int mostPages, const Call &call) override;

private:
    Result<BranchChecks> checksByRest(const QString &ref, bool withCheckRuns, const Call &call) const;

    Result<Inspection> inspectByRest(const PullRequest &pull, const Call &call) const;

    const GitHubApi &m_api;
    SyncHints &m_hints;
};

} // namespace runboard
