#pragma once

#include "models/providers/common/codehost.h"
#include "models/providers/sample/samplehistory.h"

namespace runboard {

/// The pull requests, deployments and coverage that go with the sample's runs.
class SampleCodeHost : public CodeHost
{
public:
    explicit SampleCodeHost(const SampleHistory &history);

    Result<std::vector<PullRequest>> pullRequests(Time since, bool withAllOpen, const Call &call) override;
    std::vector<Result<Inspection>> inspect(std::span<const PullRequest> pulls, size_t oneByOneLimit,
                                            const Call &call) override;
    Result<BranchChecks> outsideChecks(const QString &ref, bool withApps, const Call &call) override;
    Result<std::map<qint64, QString>> recentCoverageComments(const Call &call) override;
    Result<Diff> diff(const QString &base, const QString &head, const Call &call) override;
    Result<std::vector<Deployment>> deployments(const Call &call) override;
    std::vector<Result<Deployment>> withStates(std::span<const Deployment> deployments, size_t oneByOneLimit,
                                               const Call &call) override;
    Result<RecentArtifacts> artifactsSince(Time since, int mostPages, const Call &call) override;

    /// Absent for an artifact that is no coverage report.
    std::optional<QByteArray> coverageReport(const Artifact &artifact) const;

private:
    /// The run of main on which one of a pull request is based.
    const Run *baseOf(const Run &run) const;

    /// Those of the CI workflow, newest first.
    std::vector<const Run *> m_runs;
};

} // namespace runboard
