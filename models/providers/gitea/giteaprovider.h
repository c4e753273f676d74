#pragma once

#include "models/providers/common/service.h"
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

private:
    /// Below the repository.
    QUrl at(const QString &path, const QueryItems &query = {}) const;
    QUrl ofRun(const RunId &run, const QString &path = {}) const;
    QUrl firstPage(const QString &path) const;
    Result<std::vector<Run>> runsOf(const std::vector<Json> &items) const;
    /// Of one attempt, by default the latest.
    Result<std::vector<Job>> listedJobs(const RunId &run, std::optional<int> attempt, const Call &call) const;
};

} // namespace runboard
