#pragma once

#include "models/domain/base/result.h"
#include "models/domain/codehost/coverage.h"
#include "models/domain/codehost/diff.h"
#include "models/domain/projects/project.h"
#include "models/domain/runs/run.h"
#include "models/domain/runs/testreport.h"
#include "models/net/call.h"
#include <QMap>
#include <QString>
#include <map>
#include <mutex>
#include <span>

namespace runboard {

/// What a provider has found out about its server or project, such as a version or a page size that works. It is kept
/// with the project, so its keys are stored. Losing one may cost requests, never a result. Thread-safe.
class SyncHints
{
public:
    using Map = QMap<QString, QString>;

    /// Empty if there is none.
    QString value(const QString &key) const
    {
        const std::scoped_lock lock(m_mutex);
        return m_values.value(key);
    }

    void set(const QString &key, const QString &value)
    {
        const std::scoped_lock lock(m_mutex);
        m_values.insert(key, value);
    }

    Map all() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_values;
    }

    void assign(const Map &values)
    {
        const std::scoped_lock lock(m_mutex);
        m_values = values;
    }

private:
    mutable std::mutex m_mutex;
    Map m_values;
};

class CodeHost;

struct LatestRuns
{
    std::vector<Run> runs;
    bool hasOlder = false;
};

struct RunSpan
{
    TimeRange created;
    /// Empty for all. Only for a service with `Abilities::listsByBranch`.
    QString branch;
    /// The list may end once it has this many.
    size_t enough = SIZE_MAX;
};

/// The runs of a `RunSpan`, or the newest of them: what has arrived is worth keeping when the quota ends.
struct RunListing
{
    std::vector<Run> runs;
    /// Runs as old as the oldest of `runs`, and older ones, may be missing. No newer one is.
    bool isCut = false;
    std::optional<Error> error;
};

/// What a service says about a job beside its status.
struct Remarks
{
    QList<Annotation> annotations;
    Stop stop;
};

/// What was found for one run. Some jobs may have arrived before an error.
struct RunAnnotations
{
    std::map<JobId, Remarks> byJob;
    std::optional<Error> error;
};

struct FileAtCommit
{
    QString path;
    QString commit;
};

/// One project on one CI service. Calls wait for their answer, and all but `describe()` may come from several threads.
/// A sync makes a new one for each of its turns, and calls `describe()` only in the first.
class Provider
{
public:
    virtual ~Provider() = default;

    /// The project as the service knows it now, under its current name.
    [[nodiscard]] virtual Result<Project> describe(const Call &call) = 0;
    [[nodiscard]] virtual Result<std::vector<Workflow>> workflows(const Call &call) = 0;

    /// For a service that passes over an invalid workflow file in silence. The others report a failed run.
    [[nodiscard]] virtual Result<std::vector<UnusableWorkflow>> unusableWorkflows(const QString & /*branch*/,
                                                                                  const Call & /*call*/)
    {
        return {};
    }
    /// The newest hundred.
    [[nodiscard]] virtual Result<LatestRuns> latestRuns(const Call &call) = 0;
    /// Runs under way whatever their age, which finds a re-run of an old one.
    [[nodiscard]] virtual Result<std::vector<Run>> liveRuns(const Call &call) = 0;
    [[nodiscard]] virtual RunListing runsCreatedIn(const RunSpan &span, const Call &call) = 0;
    /// Absent where the service cannot list the runs of one commit.
    [[nodiscard]] virtual Result<std::optional<std::vector<Run>>> runsOfCommit(const QString & /*commit*/,
                                                                               const Call & /*call*/)
    {
        return {};
    }
    [[nodiscard]] virtual Result<Run> run(const RunId &id, const Call &call) = 0;

    /// Of every attempt.
    [[nodiscard]] virtual Result<std::vector<Job>> jobs(const Run &run, const Call &call) = 0;
    /// One entry a run, for its jobs that lack annotations. Where each job costs a request, at most `jobLimit` jobs of
    /// a run are asked about, the worst first.
    [[nodiscard]] virtual std::vector<RunAnnotations> annotations(std::span<const Run> runs,
                                                                  std::optional<int> jobLimit, const Call &call) = 0;
    [[nodiscard]] virtual Result<std::vector<Artifact>> artifacts(const Run &run, const Call &call) = 0;

    /// One entry a file. One that is not there may be empty.
    [[nodiscard]] virtual std::vector<Result<QString>> files(std::span<const FileAtCommit> files, const Call &call) = 0;
    /// One file exactly as it is stored. `commit` may be a branch.
    [[nodiscard]] virtual Result<QByteArray> fileBytes(const FileAtCommit & /*file*/, const Call & /*call*/)
    {
        return failure(Error::Kind::NotFound);
    }
    [[nodiscard]] virtual Result<QByteArray> log(const Run &run, const Job &job, const Call &call) = 0;
    [[nodiscard]] virtual Result<QByteArray> download(const Artifact &artifact, qint64 maxBytes, const Call &call) = 0;
    /// After `base`, up to `head`, oldest first.
    [[nodiscard]] virtual Result<std::vector<Commit>> commitsBetween(const QString &base, const QString &head,
                                                                     const Call &call) = 0;
    /// For a service that cannot compare commits, but knows what each run brought since the one before. Oldest first.
    [[nodiscard]] virtual Result<std::vector<Commit>> commitsOf(const Run & /*run*/, const Call & /*call*/)
    {
        return failure(Error::Kind::NotFound);
    }
    /// What a commit changed, against its first parent.
    [[nodiscard]] virtual Result<Diff> changesOf(const QString & /*commit*/, const Call & /*call*/)
    {
        return failure(Error::Kind::NotFound);
    }
    /// Sent once, and never retried.
    [[nodiscard]] virtual Done act(Action action, const Link &target, const Call &call) = 0;

    /// As of the last reply; absent on a server without limits.
    virtual std::optional<Quota> quota() const = 0;
    /// Null for a service that knows nothing of pull requests, deployments or coverage.
    virtual CodeHost *codeHost() { return nullptr; }
    /// Absent where the service has no test results of its own, and artifacts are read instead.
    [[nodiscard]] virtual Result<std::optional<std::vector<TestReport>>> testReports(const Run & /*run*/,
                                                                                     const Call & /*call*/)
    {
        return {};
    }
    /// The percentage that the service itself has for a run.
    [[nodiscard]] virtual Result<std::optional<Percent>> statedCoverage(const Run & /*run*/, const Call & /*call*/)
    {
        return {};
    }

    SyncHints &hints() const { return m_hints; }

private:
    mutable SyncHints m_hints;
};

} // namespace runboard
