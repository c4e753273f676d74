#pragma once

#include "models/domain/base/timestamps.h"
#include "models/domain/runs/outcome.h"
#include "models/domain/runs/testreport.h"
#include <QList>
#include <QMap>
#include <QStringList>
#include <algorithm>
#include <vector>

namespace runboard {

struct RunId
{
    QString value;

    bool operator==(const RunId &) const = default;
    bool operator<(const RunId &other) const { return value < other.value; }
};

enum class JobId : qint64 {};

/// Where a click leads: a run, or one of its jobs.
struct Link
{
    RunId run;
    std::optional<JobId> job;

    bool operator==(const Link &) const = default;
};

/// The service's own word, which is what is stored, and our reading of it.
struct Status
{
    QString raw;
    Outcome outcome = Outcome::Unknown;
};

enum class Trigger : quint8 {
    Push,
    Schedule,
    /// By a person, or by another program.
    Manual,
    /// By another run of the project, which the service does not name.
    Follower,
    MergeQueue,
    PullRequest,
    /// By something that was done with one commit, such as deploying it. It tests that commit, and not a branch.
    OfCommit,
    Other,
};

struct Annotation
{
    /// The numbers are stored.
    enum class Level : quint8 { Failure = 0, Warning = 1, Notice = 2 };

    Level level = Level::Notice;
    QString message;
    QString title;
    /// Empty unless it is about a file.
    QString path;
    std::optional<int> line;
    /// Not the service's, but a line of the job's log.
    bool fromLog = false;

    bool operator==(const Annotation &) const = default;
};

struct Step
{
    int number = 0;
    QString name;
    Status status;
    std::optional<Time> started;
    std::optional<Time> completed;
};

/// Why a job was stopped, from a service that says so apart from its annotations.
struct Stop
{
    /// The service's own word, which is what is stored, and our reading of it.
    QString raw;
    std::optional<Cause> cause;
    /// A user or a later run.
    QString by;
};

/// What is kept of a failed job's log.
struct StoredLog
{
    /// The numbers are stored.
    enum class State : quint8 { Unread = 0, Read = 1, Expired = 2, Refused = 3 };

    State state = State::Unread;
    /// Its id in the store, or 0. One that is not read can have the few lines that an earlier format kept.
    qint64 excerpt = 0;
};

struct Job
{
    JobId id{};
    int attempt = 1;
    QString name;
    Status status;
    std::optional<Time> created;
    std::optional<Time> started;
    std::optional<Time> completed;
    bool hadRunner = false;
    /// Listed among the jobs, but only a report that one of them published.
    bool isReport = false;
    /// The labels that chose its runner.
    QString labels;
    QString runner;
    QString url;
    std::vector<Step> steps;
    /// Absent until fetched, which is not the same as none.
    std::optional<QList<Annotation>> annotations;
    StoredLog log;
    /// The last attempt that took over its result, where the service does not list it again. 0 if none did.
    int carriedTo = 0;
    Stop stop;
    /// From a service that tells: its stage, which waits for the earlier ones, or the names of the jobs that it waits
    /// for.
    QString stage;
    QStringList needs;
    /// It was for one of GitHub's own runners, to which its prices and retirements apply. Not stored.
    bool isHosted = false;

    int lastAttempt() const { return std::max(attempt, carriedTo); }

    bool isOver() const { return !isUnderway(status.outcome) && (status.outcome != Outcome::Waiting || completed); }
    bool lacksAnnotations() const { return !annotations && isOver() && status.outcome != Outcome::Skipped; }
};

struct Artifact
{
    QString id;
    QString name;
    qint64 bytes = 0;
    bool expired = false;
    std::optional<Time> expires;
    QString url;
    /// These two are not stored.
    std::optional<Time> created;
    std::optional<JobId> job;
};

/// At `line` of the new file, `added` lines took the place of `removed` ones.
struct Edit
{
    int line = 0;
    int added = 0;
    int removed = 0;
};

struct TouchedFile
{
    QString path;
    /// In order. Empty if they are not known.
    std::vector<Edit> edits;
};

struct Commit
{
    QString id;
    QString title;
    QString author;
    /// Only those of a breakage's suspects are fetched.
    std::vector<TouchedFile> files;
    bool hasAllFiles = false;
};

/// The commits after `base`, up to `head`, oldest first.
struct CommitRange
{
    QString base;
    QString head;
    std::vector<Commit> commits;
    /// Otherwise the service could not list them, or they were too many.
    bool isWhole = false;

    bool wasAskedForFiles = false;

    static constexpr size_t mostCommits = 600;
};

enum class Action : quint8 { Rerun, RerunFailed, RerunJob, Cancel };

/// How much of a run has been fetched. The numbers are stored.
enum class FetchState : quint8 { JobsDue = 0, AnnotationsDue = 1, AnnotationsRefused = 2, Complete = 3, Gone = 4 };

/// "CI #300".
inline QString runLabel(const QString &workflow, qint64 number)
{
    return QStringLiteral("%1 run %2").arg(workflow, QString::number(number)).trimmed();
}

struct Run
{
    RunId id;
    qint64 number = 0;
    int attempt = 1;
    QString workflowId;
    QString workflow;
    QString workflowPath;
    QString title;
    QString event;
    Trigger trigger = Trigger::Other;
    Status status;
    /// It will change without anyone starting it again.
    bool live = false;
    QString branch;
    /// The repository that the branch is in, when that is not the project's own.
    QString fork;
    QString commit;
    std::optional<qint64> pullRequest;
    QString actor;
    Time created;
    /// The start of the latest attempt.
    std::optional<Time> started;
    Time updated;
    QString url;
    /// Whatever else the provider needs in order to ask about this run.
    QString handle;

    FetchState fetchState = FetchState::JobsDue;
    /// Rises whenever anything stored about the run changes.
    qint64 revision = 0;
    /// Of every attempt, as listed: copies included.
    std::vector<Job> jobs;
    std::optional<std::vector<Artifact>> artifacts;
    /// Oldest first.
    std::vector<StoredReport> testReports;
    TestScan testScan = TestScan::Due;

    /// Of a follower or a merge-queue run, the branch that it counts for, if any. Derived from other runs; not stored.
    QString inheritedBranch;

    /// The branch or tag whose own code it tests; empty if it tests none.
    QString testedBranch() const
    {
        if (!fork.isEmpty())
            return QString();
        return trigger <= Trigger::Manual ? branch : inheritedBranch;
    }

    /// When it was last started. A re-run of an older run comes after a newer one.
    Time lastStarted() const { return attempt > 1 ? started.value_or(created) : created; }

    /// It is a run of its commit's code. A comment or an issue starts runs on a branch's head that are not.
    bool testsItsCommit() const
    {
        return trigger != Trigger::Other && (trigger != Trigger::Follower || !testedBranch().isEmpty());
    }

    /// "main", or "visitor:main" for a fork's.
    QString branchLabel() const
    {
        return fork.isEmpty() || branch.isEmpty() ? branch : fork.section(u'/', 0, 0) + u':' + branch;
    }
    QString shortCommit() const { return commit.left(7); }
    QString label() const { return runLabel(workflow, number); }

    /// On GitHub, "Re-run failed jobs" lists the other jobs again, under new ids but with their old times.
    bool isCopy(const Job &job, const Job &earlier) const
    {
        if (earlier.attempt >= job.attempt || !job.completed || job.status.raw != earlier.status.raw)
            return false;
        const bool endedBeforeItsAttempt = job.attempt == attempt && started && *job.completed < *started - 5s
            && job.started < *started - 5s && started > earlier.completed;
        return (job.started == earlier.started && job.completed == earlier.completed) || endedBeforeItsAttempt;
    }

    /// Sorted, each once.
    QStringList jobNames() const
    {
        QStringList names;
        for (const Job &job : jobs) {
            if (!job.isReport)
                names.append(job.name);
        }
        names.sort();
        names.removeDuplicates();
        return names;
    }
};

/// A workflow's file, and those that it calls, as they were for a run with these jobs.
struct WorkflowFiles
{
    QString workflowId;
    QStringList jobNames;
    Time runCreated;
    /// By path. One that the server does not have is empty.
    QMap<QString, QString> texts;

    bool operator==(const WorkflowFiles &) const = default;

    /// `names` are sorted.
    bool covers(const QString &workflow, const QStringList &names) const
    {
        return workflow == workflowId && std::ranges::includes(jobNames, names);
    }
};

} // namespace runboard
