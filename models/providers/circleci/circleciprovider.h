#pragma once

#include "models/providers/common/service.h"
#include "models/providers/rest/restprovider.h"

#include <set>

namespace runboard {

/// A workflow is a run, and its namesakes in the same pipeline are its later attempts.
class CircleCiProvider : public RestProvider
{
public:
    CircleCiProvider(const Service &service, const Project &project, const Connection &connection);

    Result<Project> describe(const Call &call) override;
    Result<LatestRuns> latestRuns(const Call &call) override;
    RunListing runsCreatedIn(const RunSpan &span, const Call &call) override;
    Result<Run> run(const RunId &id, const Call &call) override;
    Result<std::vector<Job>> jobs(const Run &run, const Call &call) override;
    Result<std::vector<Artifact>> artifacts(const Run &run, const Call &call) override;
    Result<QByteArray> log(const Run &run, const Job &job, const Call &call) override;
    Result<QByteArray> download(const Artifact &artifact, qint64 maxBytes, const Call &call) override;
    Done act(Action action, const Link &target, const Call &call) override;
    Result<std::optional<std::vector<TestReport>>> testReports(const Run &run, const Call &call) override;

private:
    Result<RemarksByJob> remarks(const Run &run, const Call &call) override;
    QUrl ofProject(const QString &path) const;
    /// API v1.1's, which has the steps and the causes that v2 lacks.
    Result<Json> jobDetails(const Job &job, const Call &call) const;
    Result<std::vector<Run>> runsOf(const std::vector<Json> &pipelines, const Call &call) const;
    /// The workflow of each attempt.
    Result<QStringList> attemptsOf(const Run &run, const Call &call) const;
    Result<std::vector<Json>> listedJobs(const QString &workflow, const Call &call) const;
    Result<std::vector<Job>> jobsOfAllAttempts(const Run &run, const Call &call) const;
    /// From API v1.1's list of recent jobs, where one request answers for a hundred.
    std::optional<Time> queuedAt(qint64 jobNumber, const Call &call);
    /// One of the lists of a job, for each finished job of the latest attempt, the failed ones first.
    Result<std::vector<std::pair<Job, std::vector<Json>>>> listOfEachJob(const Run &run, const QString &list,
                                                                         const Call &call);

    std::mutex m_queueMutex;
    std::set<qint64> m_recentPages;
    /// By job number.
    std::map<qint64, std::optional<Time>> m_queuedAt;
};

} // namespace runboard
