#pragma once

#include "models/providers/forge.h"
#include "models/providers/provider.h"
#include "models/providers/rest/restapi.h"

#include <mutex>

namespace runboard {

/// What the services other than GitHub share. It answers "none" for everything that a service may lack.
class RestProvider : public Provider, public Forge
{
public:
    Result<std::vector<Workflow>> workflows(const Call &call) override;
    Result<std::vector<Run>> liveRuns(const Call &call) override;
    std::vector<RunAnnotations> annotations(std::span<const Run> runs, std::optional<int> jobLimit,
                                            const Call &call) override;
    std::vector<Result<QString>> files(std::span<const FileAtCommit> files, const Call &call) override;
    Result<std::vector<Commit>> commitsBetween(const QString &base, const QString &head, const Call &call) override;
    std::optional<Quota> quota() const override { return m_api.quota(); }
    Forge *forge() override { return this; }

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
    using Remarks = std::map<JobId, QList<Annotation>>;
    using ParseRuns = std::function<Result<std::vector<Run>>(const std::vector<Json> &)>;

    RestProvider(Project project, RestApi api);

    /// What the service says about a run's jobs, in the place of annotations.
    [[nodiscard]] virtual Result<Remarks> remarks(const Run &run, const Call &call);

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
    Project m_project;
    RestApi m_api;
    std::mutex m_mutex;
    std::map<QUrl, RestApi::Page> m_listed;
};

/// Lists each job again in the later attempts that did not repeat it, as GitHub does. Ids must be below 2^52.
std::vector<Job> carriedForward(std::vector<Job> jobs);
/// `job`, as an attempt that did not repeat it lists it.
Job copyInAttempt(Job job, int attempt);
/// The job that a copy stands for, or else the job itself.
JobId originalOf(JobId id);

/// For a service that tells jobs apart by a text.
JobId idFromText(const QString &text);

} // namespace runboard
