#pragma once

#include "models/domain/base/result.h"
#include "models/domain/codehost/diff.h"
#include "models/domain/codehost/pullrequest.h"
#include "models/net/call.h"

#include "models/domain/codehost/checksurvey.h"
#include "models/domain/projects/commitlook.h"
#include "models/domain/projects/knownissue.h"
#include <span>

namespace runboard {

struct RunArtifact
{
    Artifact artifact;
    RunId run;
    Time created;
};

struct RecentArtifacts
{
    /// Newest first.
    std::vector<RunArtifact> artifacts;
    /// The list was given up before it reached the time that was asked for.
    bool isCut = false;
};

inline constexpr int mostKnownErrorIssues = 300;

/// What a code host knows beside its runs. Calls wait for their answer; asking again for an unchanged list is free.
class CodeHost
{
public:
    virtual ~CodeHost() = default;

    /// Those updated since then, and the latest fifty in any case. `withAllOpen` adds the open ones of any age.
    [[nodiscard]] virtual Result<std::vector<PullRequest>> pullRequests(Time since, bool withAllOpen,
                                                                        const Call &call) = 0;
    /// Some among which that of the change is, if it has one.
    [[nodiscard]] virtual Result<std::vector<PullRequest>> pullRequestsNear(const ChangeAddress & /*change*/,
                                                                            const Call &call)
    {
        return pullRequests(systemTime(), true, call);
    }
    /// One result for each, in order. If each needs its own requests, only the first `oneByOneLimit` are fetched.
    [[nodiscard]] virtual std::vector<Result<Inspection>> inspect(std::span<const PullRequest> pulls,
                                                                  size_t oneByOneLimit, const Call &call) = 0;
    /// The statuses of a commit or of a branch's tip, and `withApps` also other apps' checks.
    [[nodiscard]] virtual Result<BranchChecks> outsideChecks(const QString &ref, bool withApps, const Call &call) = 0;
    /// One for each commit, or none at all where the service has no cheaper way than to list their checks.
    [[nodiscard]] virtual std::vector<Result<CheckOutline>> outlines(const QStringList & /*commits*/,
                                                                     const Call & /*call*/)
    {
        return {};
    }
    [[nodiscard]] virtual Result<BranchRules> rulesOf(const QString & /*branch*/, const Call & /*call*/)
    {
        return BranchRules();
    }
    /// Codecov's among the comments that changed last, by the number of the pull request.
    [[nodiscard]] virtual Result<std::map<qint64, QString>> recentCoverageComments(const Call &call) = 0;
    /// From the merge base of the two to `head`.
    [[nodiscard]] virtual Result<Diff> diff(const QString &base, const QString &head, const Call &call) = 0;

    /// The latest hundred, newest first, without their state.
    [[nodiscard]] virtual Result<std::vector<Deployment>> deployments(const Call &call) = 0;
    /// Returns them with their latest status. `oneByOneLimit` is as for `inspect`.
    [[nodiscard]] virtual std::vector<Result<Deployment>> withStates(std::span<const Deployment> deployments,
                                                                     size_t oneByOneLimit, const Call &call) = 0;

    /// The latest `mostKnownErrorIssues` with the `knownErrorLabel`, closed ones too, that a member of the project
    /// wrote.
    [[nodiscard]] virtual Result<std::vector<TrackedIssue>> knownErrorIssues(const Call & /*call*/) { return {}; }
    /// Without its block.
    [[nodiscard]] virtual Result<TrackedIssue> issue(qint64 /*number*/, const Call & /*call*/)
    {
        return failure(Error::Kind::NotFound);
    }

    /// The login that the token belongs to; empty where that cannot be told.
    [[nodiscard]] virtual Result<QString> viewer(const Call & /*call*/) { return QString(); }

    /// Of all runs.
    [[nodiscard]] virtual Result<RecentArtifacts> artifactsSince(Time since, int mostPages, const Call &call) = 0;
};

} // namespace runboard
