#pragma once

#include "models/providers/common/service.h"
#include "models/providers/rest/restprovider.h"

namespace runboard {

/// A pipeline is a run, with the jobs of its child pipelines among its own.
class GitLabProvider : public RestProvider
{
public:
    GitLabProvider(const Service &service, const Project &project, const Connection &connection);

    Result<Project> describe(const Call &call) override;
    Result<LatestRuns> latestRuns(const Call &call) override;
    RunListing runsCreatedIn(const RunSpan &span, const Call &call) override;
    Result<Run> run(const RunId &id, const Call &call) override;
    Result<std::vector<Job>> jobs(const Run &run, const Call &call) override;
    Result<std::vector<Artifact>> artifacts(const Run &run, const Call &call) override;
    Result<QByteArray> log(const Run &run, const Job &job, const Call &call) override;
    Result<QByteArray> download(const Artifact &artifact, qint64 maxBytes, const Call &call) override;
    Done act(Action action, const Link &target, const Call &call) override;
    Result<std::vector<Run>> liveRuns(const Call &call) override;
    Result<std::vector<Commit>> commitsBetween(const QString &base, const QString &head, const Call &call) override;
    Result<Diff> changesOf(const QString &commit, const Call &call) override;
    Result<std::optional<std::vector<TestReport>>> testReports(const Run &run, const Call &call) override;
    Result<std::optional<Percent>> statedCoverage(const Run &run, const Call &call) override;

    Result<std::vector<PullRequest>> pullRequests(Time since, bool withAllOpen, const Call &call) override;
    std::vector<Result<Inspection>> inspect(std::span<const PullRequest> pulls, size_t oneByOneLimit,
                                            const Call &call) override;
    Result<Diff> diff(const QString &base, const QString &head, const Call &call) override;
    Result<std::vector<Deployment>> deployments(const Call &call) override;
    Result<QString> viewer(const Call &call) override;
    Result<std::vector<TrackedIssue>> knownErrorIssues(const Call &call) override;
    Result<TrackedIssue> issue(qint64 number, const Call &call) override;

private:
    struct Pipeline
    {
        QString id;
        /// What the names of its jobs begin with.
        QString prefix;
        Outcome outcome = Outcome::Failed;
    };

    struct PipelineList
    {
        QString branch;
        Time before;
        QUrl url;
    };

    Result<RemarksByJob> remarks(const Run &run, const Call &call) override;
    /// Below the project.
    QUrl at(const QString &path, QueryItems query = {}) const;
    Result<Json> comparison(const QString &base, const QString &head, const Call &call) const;
    Result<std::vector<Json>> listOf(const QString &pipeline, const QString &kind, const Call &call) const;
    Result<std::vector<Json>> bridgesOf(const QString &pipeline, const Call &call) const;
    /// The server has a quota, and the project has shown neither a trigger job nor a child pipeline.
    bool maySkipBridges() const;
    /// The trigger jobs of a run that has `jobs`. An old run's are not asked for where all signs are that it has none.
    Result<std::vector<Json>> bridgesIfLikely(const Run &run, const std::vector<Job> &jobs, const Call &call);
    /// The pipeline that a trigger job started, unless that is another project's.
    std::optional<Pipeline> childOf(const Json &bridge, const Pipeline &parent) const;
    /// A pipeline, then its descendants.
    Result<std::vector<Pipeline>> familyOf(const Pipeline &pipeline, int depth, const Call &call) const;
    /// The jobs and trigger jobs of a pipeline and of its children, oldest first.
    Result<std::vector<Job>> jobsBelow(const Run &run, const Pipeline &pipeline, int depth, const Call &call);
    /// The items that `fetch` gives for each pipeline of the family.
    template <typename Fetch>
    auto fromFamily(const RunId &run, const Call &call, Fetch fetch) const;

    /// The last list has their conflicts and reviews, so inspecting them takes no request.
    std::map<qint64, Inspection> m_inspections;
    std::mutex m_samplingMutex;
    std::mutex m_listingMutex;
    /// Those that have been begun, whose pages a later span may go on with.
    std::vector<PipelineList> m_lists;
};

} // namespace runboard
