#pragma once

#include "models/providers/common/service.h"
#include "models/providers/jenkins/jenkinsparsers.h"
#include "models/providers/rest/restprovider.h"

namespace runboard {

/// A project is a job, or a folder with the jobs in it. A build is a run; its stages or cells are its jobs.
/// jenkinsruns.cpp finds the builds, and jenkinsprovider.cpp answers for a single one.
class JenkinsProvider : public RestProvider
{
public:
    JenkinsProvider(const Service &service, const Project &project, const Connection &connection);

    Result<Project> describe(const Call &call) override;
    Result<LatestRuns> latestRuns(const Call &call) override;
    Result<std::vector<Run>> liveRuns(const Call &call) override;
    RunListing runsCreatedIn(const RunSpan &span, const Call &call) override;
    Result<Run> run(const RunId &id, const Call &call) override;
    Result<std::vector<Job>> jobs(const Run &run, const Call &call) override;
    Result<std::vector<Artifact>> artifacts(const Run &run, const Call &call) override;
    Result<QByteArray> log(const Run &run, const Job &job, const Call &call) override;
    Result<QByteArray> download(const Artifact &artifact, qint64 maxBytes, const Call &call) override;
    Done act(Action action, const Link &target, const Call &call) override;
    Result<std::vector<Workflow>> workflows(const Call &call) override;
    Result<std::optional<std::vector<TestReport>>> testReports(const Run &run, const Call &call) override;
    Result<std::optional<Percent>> statedCoverage(const Run &run, const Call &call) override;
    Result<std::vector<Commit>> commitsOf(const Run &run, const Call &call) override;

private:
    Result<RemarksByJob> remarks(const Run &run, const Call &call) override;
    /// `path` below a job, or below a build given by its run's id.
    QUrl ofJob(const QString &fullName, const QString &path, const QString &tree = {}) const;
    QUrl ofBuild(const RunId &build, const QString &path, const QString &tree = {}) const;

    Result<Json> itemNamed(const QString &fullName, const Call &call) const;
    /// The project's jobs, the most recently built first. They are fetched once.
    Result<std::vector<jenkins::Line>> lines(const Call &call);
    Result<jenkins::Line> lineOf(const RunId &build, const Call &call);
    /// Of one workflow; empty if nothing shows it.
    Result<QString> mainBranchOf(const std::vector<jenkins::Line> &workflow, const Call &call) const;
    Result<Project> withMainBranches(Project known, const std::vector<jenkins::Line> &all, const Call &call) const;
    QUrl buildsOf(const jenkins::Line &line) const;
    /// With their addresses, and with the job's main branch for those that name none.
    std::vector<Run> placed(std::vector<Run> runs) const;
    std::vector<Run> runsOf(const std::vector<Json> &builds, const jenkins::Line &line) const;

    /// Where the Pipeline Graph View plugin may answer below a build, the likelier first.
    QStringList graphViewPaths() const;
    Result<std::vector<Job>> listedStages(const Run &run, const Call &call) const;
    Result<std::vector<Job>> stagesOf(const Run &run, const Call &call) const;
    Result<QList<Annotation>> warningsOf(const Run &run, const Call &call) const;
    /// Below the server; the cell's own if the job is one.
    QUrl logOf(const Run &run, const Job &job) const;

    std::mutex m_linesMutex;
    std::optional<std::vector<jenkins::Line>> m_lines;
};

} // namespace runboard
