#pragma once

#include "models/analysis/findings/finding.h"
#include "models/analysis/runs/explainedrun.h"
#include "models/domain/runs/statistics.h"

#include <QSet>
#include <map>

namespace runboard {

/// The results of the machines that have lasting names.
struct MachineTally
{
    struct Failure
    {
        JobMention job;
        std::optional<JobError> error;
    };

    struct Machine
    {
        /// By days since 1970. All its jobs in one attempt are one result, as one bad commit fails them all.
        std::map<int, PassCount> days;
        /// The latest.
        std::vector<Failure> failures;
    };

    struct Pool
    {
        QHash<QString, Machine> machines;
        /// Up to two machines on which each job has passed, by `jobKey()`.
        QHash<QString, QStringList> passedOn;
    };

    /// By labels.
    std::map<QString, Pool> pools;

    static MachineTally of(const ExplainedRun &run);
    void addOlder(const MachineTally &older);
};

/// One machine beside the others with its labels.
struct MachineRecord
{
    QString name;
    QString labels;
    PassCount own;
    /// On the days on which it ran.
    PassCount peers;
    /// It fails far more than they do, on jobs that pass elsewhere.
    bool isFaulty = false;
    /// Of a faulty one, the failures that are its doing, newest first.
    std::vector<MachineTally::Failure> faults;
};

/// The faulty ones first, and then by their rates of failure.
std::vector<MachineRecord> machineRecords(const MachineTally &tally);

/// One for each faulty machine that has failed in the last week.
std::vector<Finding> runnerFindings(std::span<const MachineRecord> machines, Time now);

/// The failures that are the doing of faulty machines.
class MachineFaults
{
public:
    MachineFaults() = default;
    explicit MachineFaults(std::span<const MachineRecord> machines);

    /// Each is empty if it was no machine's fault. `job` is a `jobKey()`.
    QString machineOf(const QString &run, const QString &job) const { return m_byJob.value({run, job}); }
    QString machineOf(const Link &job) const
    {
        return m_byId.value({job.run.value, qint64(job.job.value_or(JobId()))});
    }
    bool isEmpty() const { return m_byJob.isEmpty(); }

private:
    QHash<std::pair<QString, QString>, QString> m_byJob;
    QHash<std::pair<QString, qint64>, QString> m_byId;
};

/// Machines are judged by so much of the latest history.
inline constexpr Days machinesJudgedOver(28);

} // namespace runboard
