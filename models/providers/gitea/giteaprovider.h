#pragma once

#include "models/providers/common/service.h"
#include "models/providers/gitea/gitearunfinder.h"
#include "models/providers/rest/restprovider.h"

namespace runboard {

/// Gitea imitates GitHub's replies, so GitHub's parsers read all but its runs.
class GiteaProvider : public RestProvider
{
public:
    GiteaProvider(const Service &service, const Project &project, const Connection &connection);

    Result<Project> describe(const Call &call) override;
    Result<LatestRuns> latestRuns(const Call &call) override;
    RunListing runsCreatedIn(const RunSpan &span, const Call &call) override;
    Result<Run> run(const RunId &id, const Call &call) override;
    Result<std::vector<Job>> jobs(const Run &run, const Call &call) override;
    Result<std::vector<Artifact>> artifacts(const Run &run, const Call &call) override;
    Result<QByteArray> log(const Run &run, const Job &job, const Call &call) override;
    Result<QByteArray> download(const Artifact &artifact, qint64 maxBytes, const Call &call) override;
    Done act(Action action, const Link &target, const Call &call) override;
    Result<std::vector<Workflow>> workflows(const Call &call) override;
    std::vector<Result<QString>> files(std::span<const FileAtCommit> files, const Call &call) override;
    Result<QByteArray> fileBytes(const FileAtCommit &file, const Call &call) override;
    Result<std::vector<Commit>> commitsBetween(const QString &base, const QString &head, const Call &call) override;
    Result<Diff> changesOf(const QString &commit, const Call &call) override;

    Result<std::vector<UnusableWorkflow>> unusableWorkflows(const QString &branch, const Call &call) override;

    // These are in giteacodehost.cpp.
    Result<std::vector<PullRequest>> pullRequests(Time since, bool withAllOpen, const Call &call) override;
    std::vector<Result<Inspection>> inspect(std::span<const PullRequest> pulls, size_t oneByOneLimit,
                                            const Call &call) override;
    Result<BranchChecks> outsideChecks(const QString &ref, bool withApps, const Call &call) override;
    Result<BranchRules> rulesOf(const QString &branch, const Call &call) override;
    Result<Diff> diff(const QString &base, const QString &head, const Call &call) override;
    Result<QString> viewer(const Call &call) override;

private:
    static constexpr int pageSize = 50;

    /// Below the repository.
    QUrl at(const QString &path, const QueryItems &query = {}) const;
    QUrl ofRun(const RunId &run, const QString &path = {}) const;
    QUrl firstPage(const QString &path) const;
    Result<std::vector<Run>> runsOf(const std::vector<Json> &items) const;
    /// Of one attempt, by default the latest.
    Result<std::vector<Job>> listedJobs(const RunId &run, std::optional<int> attempt, const Call &call) const;
    /// The same for each attempt before the latest, from the attempt `first` on.
    Result<std::vector<std::vector<Job>>> earlierLists(const Run &run, const std::vector<Job> &latest, int first,
                                                       const Call &call);
    /// The repository's executions of jobs, newest first, back to this time at least.
    Result<std::vector<Json>> tasksSince(Time time, const Call &call);

    /// These two are for a user to whom the server lists no runs.
    Result<LatestRuns> latestRunsOneByOne(const Call &call);
    RunListing runsOneByOne(TimeRange created, const Call &call);
    GiteaRunFinder &finder();

    Result<std::vector<Json>> listedPulls(const QString &state, Time since, const Call &call) const;
    /// The commit that `ref` names, and the latest status of each of its contexts.
    Result<std::pair<QString, std::vector<Json>>> statusesOf(const QString &ref, const Call &call) const;
    Result<Inspection> inspectOne(const PullRequest &pull, const Call &call) const;

    std::mutex m_tasksMutex;
    std::optional<RestApi::Page> m_tasks;
    std::mutex m_finderMutex;
    std::optional<GiteaRunFinder> m_finder;
};

} // namespace runboard
