#pragma once

#include "models/providers/github/githubannotations.h"
#include "models/providers/github/githubcodehost.h"

#include <atomic>

namespace runboard {

class GitHubProvider : public Provider
{
public:
    GitHubProvider(Project project, const Connection &connection, QString tokenAdvice);

    Result<Project> describe(const Call &call) override;
    Result<std::vector<Workflow>> workflows(const Call &call) override;
    Result<LatestRuns> latestRuns(const Call &call) override;
    Result<std::vector<Run>> liveRuns(const Call &call) override;
    RunListing runsCreatedIn(const RunSpan &span, const Call &call) override;
    Result<std::optional<std::vector<Run>>> runsOfCommit(const QString &commit, const Call &call) override;
    Result<Run> run(const RunId &id, const Call &call) override;
    Result<std::vector<Job>> jobs(const Run &run, const Call &call) override;
    std::vector<RunAnnotations> annotations(std::span<const Run> runs, std::optional<int> jobLimit,
                                            const Call &call) override;
    Result<std::vector<Artifact>> artifacts(const Run &run, const Call &call) override;
    std::vector<Result<QString>> files(std::span<const FileAtCommit> files, const Call &call) override;
    Result<QByteArray> fileBytes(const FileAtCommit &file, const Call &call) override;
    Result<QByteArray> log(const Run &run, const Job &job, const Call &call) override;
    Result<QByteArray> download(const Artifact &artifact, qint64 maxBytes, const Call &call) override;
    Result<std::vector<Commit>> commitsBetween(const QString &base, const QString &head, const Call &call) override;
    Result<Diff> changesOf(const QString &commit, const Call &call) override;
    Done act(Action action, const Link &target, const Call &call) override;
    std::optional<Quota> quota() const override;
    CodeHost *codeHost() override { return &m_codeHost; }

private:
    Error withAdvice(Error error) const;
    Result<QByteArray> bytesAt(const QString &path, qint64 maxBytes, const QString &whenGone, const Call &call) const;
    /// `newest` is the first page of the whole span, which is kept if the halves get no further.
    RunListing runsInHalves(const RunSpan &span, std::vector<Run> newest, const Call &call);

    Project m_project;
    QString m_tokenAdvice;
    GitHubApi m_api;
    GitHubAnnotations m_annotations;
    GitHubCodeHost m_codeHost{m_api, hints()};
    /// Job lists in a row that failed at the full page size.
    std::atomic<int> m_heavyJobLists = 0;
};

} // namespace runboard
