#pragma once

#include "models/analysis/judge/outages.h"
#include "models/domain/codehost/pullrequest.h"

namespace runboard {

/// Why a red check is red. The most urgent first.
enum class Blame : quint8 { New, Flaky, Runner, Outage, Inherited };

/// The name in reports, which never changes.
QString blameKey(Blame blame);

/// The failures that are known to flake.
class KnownFlakes
{
public:
    /// A watched branch and the change itself are `Close`.
    enum class Source : quint8 { Close, Anywhere };

    /// `failures` are those of one execution that flaked, and `job` is its `jobKey()`.
    void add(const QString &job, const FailurePrints &failures, bool namesACause, Source source);
    /// An error that now fails every time is not helped by a re-run, though it once was.
    void withdraw(const FailurePrint &failure) { m_withdrawn[failure.key].push_back(failure); }

    bool has(const FailurePrint &failure) const;
    /// One retry on another change may have passed because its author had fixed something outside the commit.
    bool isSure(const QString &key) const { return m_sure.contains(key); }
    /// It has flaked with no cause known.
    bool hasJob(const QString &job) const { return m_jobs.contains(job); }

private:
    Sameness m_sameness;
    QHash<QString, FailurePrints> m_byKey;
    QHash<QString, FailurePrints> m_withdrawn;
    QSet<QString> m_sure;
    QSet<QString> m_jobs;
};

/// What a change's red checks are held against.
struct Baseline
{
    /// Of its base branch, newest first.
    std::vector<ExplainedRunPtr> runs;
    /// Its own on this commit and on those just before, newest first.
    std::vector<ExplainedRunPtr> tries;
    KnownFlakes flakes;
    std::span<const Outage> outages;
    /// For a job that failed on a faulty machine, the keys of the errors that recur there.
    std::function<const QSet<QString> *(const Link &)> errorsOfMachine = [](const Link &) { return nullptr; };
    /// The names of other services' checks that fail on the base.
    QStringList failingChecks;
};

/// Only a `BlameJudge` gives one that is not `New`.
class Attribution
{
public:
    Attribution() = default;

    Blame blame() const { return m_blame; }
    /// It rests on names alone, or on a set of failures that may not be whole.
    bool isProbable() const { return m_isProbable; }
    /// The blame of one of its failures, by that one's key. A check that is new can have some that are not.
    Blame blameOf(const QString &errorKey) const { return m_excuses.value(errorKey, m_blame); }
    /// Its base has passed the same job since.
    bool isFixedOnBase() const { return m_isFixedOnBase; }
    /// Its failures are excused, but its log has this line, which the excuses lack. Mostly empty.
    const QString &strayLine() const { return m_strayLine; }

private:
    friend class BlameJudge;
    Attribution(Blame blame, bool isProbable)
        : m_blame(blame)
        , m_isProbable(isProbable)
    {
    }

    Blame m_blame = Blame::New;
    bool m_isProbable = false;
    bool m_isFixedOnBase = false;
    QString m_strayLine;
    QHash<QString, Blame> m_excuses;
};

/// Excuses a red check only if every one of its failures is excused. Its arguments must outlive it.
class BlameJudge
{
public:
    BlameJudge(const PullRequest &pull, const Baseline &baseline);

    /// With no job, the run itself failed.
    Attribution of(JobRef failure);
    Attribution of(const Check &check) const;

private:
    /// One run's latest jobs, ready to be looked up.
    struct RunFailures
    {
        QHash<QString, const Execution *> decided;
        std::vector<const Execution *> skipped;
        /// By a job's name without its shard.
        QHash<QString, FailureCounts> byConfiguration;
        FailureCounts all;
    };

    /// How the base stood at the moments that count, as far as it bears on one job.
    struct BaseState
    {
        std::vector<const FailureCounts *> failures;
        /// The same job failed, and not all of its causes are known. With no job, the workflow failed.
        bool failsUnreadably = false;
    };

    Attribution ofJob(JobRef failure, const BaseState &base, QHash<QString, Blame> &excuses);
    bool passesOnBaseNow(JobRef failure);
    const RunFailures &failuresIn(const ExplainedRun &run);
    void addBaseState(BaseState &state, JobRef failure, Time moment);
    BaseState baseStateFor(JobRef failure);
    /// The keys of its errors that it has met too often here for luck.
    QSet<QString> persistentErrors(JobRef failure);
    std::optional<Blame> excuseByName(JobRef failure, const BaseState &base, bool hasPersisted) const;

    const PullRequest &m_pull;
    const Baseline &m_baseline;
    Sameness m_sameness;
    std::map<const ExplainedRun *, RunFailures> m_runs;
    /// By `jobKey()`, its latest results here, newest first.
    QHash<QString, std::vector<const Execution *>> m_tries;
    /// For each run: how many jobs of each group have each error. The empty key counts all that are decided.
    std::map<const ExplainedRun *, QHash<std::pair<QString, QString>, int>> m_spread;
};

} // namespace runboard
