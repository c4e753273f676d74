#pragma once

#include "models/providers/common/codehost.h"
#include "models/providers/common/provider.h"
#include "models/providers/common/service.h"
#include "models/providers/rest/restapi.h"

#include <mutex>

namespace runboard {

/// What the services other than GitHub share. It answers "none" for everything that a service may lack.
class RestProvider : public Provider, public CodeHost
{
public:
    Result<std::vector<Workflow>> workflows(const Call &call) override;
    Result<std::vector<Run>> liveRuns(const Call &call) override;
    std::vector<RunAnnotations> annotations(std::span<const Run> runs, std::optional<int> jobLimit,
                                            const Call &call) override;
    std::vector<Result<QString>> files(std::span<const FileAtCommit> files, const Call &call) override;
    Result<std::vector<Commit>> commitsBetween(const QString &base, const QString &head, const Call &call) override;
    std::optional<Quota> quota() const override { return m_api.quota(); }
    CodeHost *codeHost() override { return this; }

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

protected:
    using RemarksByJob = std::map<JobId, Remarks>;
    using ParseRuns = std::function<Result<std::vector<Run>>(const std::vector<Json> &)>;

    RestProvider(const Service &service, Project project, RestApi api);

    const Service &service() const { return m_service; }

    /// What the service says about a run's jobs, in the place of annotations.
    [[nodiscard]] virtual Result<RemarksByJob> remarks(const Run &run, const Call &call);

    /// Of `span`, the part that is not stored yet or is within `margin` of the last sweep.
    RunSpan stillChanging(RunSpan span, Seconds margin) const;
    /// The runs of a list that is newest first, as `parse` makes them of the items in the span. Pages are fetched once
    /// for all spans.
    [[nodiscard]] RunListing runsIn(const RunSpan &span, const QUrl &list, const RestApi::Paging &paging,
                                    std::optional<Time> (*timeOf)(const Json &), const ParseRuns &parse,
                                    const Call &call);
    /// Whether the pages that `runsIn()` has fetched of `list` reach back to `time`.
    bool hasReadBackTo(Time time, const QUrl &list, std::optional<Time> (*timeOf)(const Json &));

    /// `described`, with advice on a token added where the lack of one may be the cause.
    Result<Project> adopt(Result<Project> described);

    const RestApi &api() const { return m_api; }
    const Project &project() const { return m_project; }

private:
    const Service &m_service;
    Project m_project;
    RestApi m_api;
    std::mutex m_mutex;
    std::map<QUrl, RestApi::Page> m_listed;
};

/// Sets `Job::carriedTo` of each job that a later attempt did not repeat.
std::vector<Job> carriedForward(std::vector<Job> jobs);

/// For a service that tells jobs apart by a text.
JobId idFromText(const QString &text);

} // namespace runboard
