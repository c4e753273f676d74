#pragma once

#include "models/analysis/judge/branchhistory.h"

#include "models/analysis/judge/state.h"
#include <unordered_map>

namespace runboard {

/// One job's pass or failure in one run.
struct Observation
{
    /// Its run's position in the branch history.
    size_t run = 0;
    /// Null in a run that passed and whose jobs have not been fetched.
    const Execution *last = nullptr;
    /// In whichever attempt; null if there was none.
    const Execution *failure = nullptr;

    bool failed() const { return failure && failure == last; }
};

/// The results of a branch history, by job and by symptom. It points into that history, which must outlive it.
class Observations
{
public:
    explicit Observations(const BranchHistory &branchHistory);

    /// By `keyInWorkflow()`, each oldest first.
    const std::unordered_map<QString, std::vector<Observation>> &byJob() const { return m_byJob; }
    /// The failures that have each symptom, oldest first.
    const std::unordered_map<QString, std::vector<Observation>> &bySymptom() const { return m_bySymptom; }
    /// Null if the job gave no result in that run.
    const Observation *find(const QString &job, size_t run) const;
    std::span<const Observation> failuresWith(const QString &symptom, size_t run) const;
    /// Those up to and including a run.
    std::span<const Observation> upTo(const QString &job, size_t run) const;
    bool hasResults(size_t run) const { return m_hasResults[run]; }

    size_t runCount() const { return m_hasResults.size(); }
    const ExplainedRun &runAt(size_t position) const { return *m_branchHistory.runs[position]; }
    size_t positionOf(const ExplainedRun *run) const { return m_positions.at(run); }

    /// The `ShortStreaks` of a job in the 28 days up to a run, among its failures that name no cause.
    std::vector<Observation> intermittentFailuresOfJob(const QString &job, size_t run) const;
    /// The same for a symptom, in whichever jobs.
    std::vector<Observation> intermittentFailuresWith(const QString &symptom, size_t run) const;

private:
    size_t windowStart(size_t run) const;

    const BranchHistory &m_branchHistory;
    std::unordered_map<QString, std::vector<Observation>> m_byJob;
    std::unordered_map<QString, std::vector<Observation>> m_bySymptom;
    std::unordered_map<const ExplainedRun *, size_t> m_positions;
    std::vector<bool> m_hasResults;
};

} // namespace runboard
