#include "models/analysis/judge/observations.h"

#include "models/analysis/runs/symptoms.h"

#include <QSet>

namespace runboard {

namespace {

constexpr Days intermittenceWindow(28);

/// Is told of failures and passes in their order.
class StreakCounter
{
public:
    explicit StreakCounter(QString symptom = {})
        : m_symptom(std::move(symptom))
    {
    }

    void addFailures(std::span<const Observation> ofOneRun)
    {
        ++m_runsInStreak;
        m_spell.insert(m_spell.end(), ofOneRun.begin(), ofOneRun.end());
    }

    void addPass()
    {
        // A compiler's error that the next commit mends was a real one.
        std::erase_if(m_spell, [this](const Observation &observation) {
            return m_symptom.isEmpty() ? !readableErrors(*observation.failure).empty()
                                       : observation.failed() && observation.failure->error()
                    && isDeterministic(*observation.failure->error());
        });
        m_spells.add(std::exchange(m_runsInStreak, 0), m_spell,
                     [this](const Observation &observation) { return causeOf(*observation.failure, m_symptom); });
        m_spell.clear();
    }

    std::vector<Observation> intermittentFailures() &&
    {
        addPass();
        return m_spells.flakes();
    }

private:
    QString m_symptom;
    std::vector<Observation> m_spell;
    ShortStreaks<Observation> m_spells;
    int m_runsInStreak = 0;
};

std::span<const Observation> trialsBetween(const std::unordered_map<QString, std::vector<Observation>> &all,
                                           const QString &key, size_t first, size_t last)
{
    const auto found = all.find(key);
    if (found == all.end())
        return {};
    return {std::ranges::lower_bound(found->second, first, {}, &Observation::run),
            std::ranges::upper_bound(found->second, last, {}, &Observation::run)};
}

} // namespace

Observations::Observations(const BranchHistory &branchHistory)
    : m_branchHistory(branchHistory)
    , m_hasResults(branchHistory.runs.size())
{
    for (size_t position = 0; position < runCount(); ++position) {
        const ExplainedRun &run = runAt(position);
        m_positions.emplace(&run, position);
        if (!run.hasAllJobs() && run.outcome == Outcome::Passed) {
            m_hasResults[position] = true;
            for (auto &[key, observations] : m_byJob)
                observations.push_back({position});
            continue;
        }
        for (const Execution *job : run.results()) {
            if (!isDecided(job->outcome))
                continue;
            const Execution *failure = isFailure(job->outcome) ? job
                : job->passedOnRetry                           ? &run.failureBefore(*job)
                                                               : nullptr;
            const Observation observation = m_byJob[job->key()].emplace_back(Observation{position, job, failure});
            m_hasResults[position] = true;
            if (failure) {
                for (const QString &symptom : symptomsOf(*failure))
                    m_bySymptom[symptom].push_back(observation);
            }
        }
    }
}

const Observation *Observations::find(const QString &job, size_t run) const
{
    const std::span<const Observation> found = trialsBetween(m_byJob, job, run, run);
    return found.empty() ? nullptr : &found.front();
}

std::span<const Observation> Observations::failuresWith(const QString &symptom, size_t run) const
{
    return trialsBetween(m_bySymptom, symptom, run, run);
}

std::span<const Observation> Observations::upTo(const QString &job, size_t run) const
{
    return trialsBetween(m_byJob, job, 0, run);
}

size_t Observations::windowStart(size_t run) const
{
    const auto &runs = m_branchHistory.runs;
    return size_t(std::ranges::upper_bound(runs, runAt(run).run.created - intermittenceWindow, {},
                                           [](const ExplainedRunPtr &each) { return each->run.created; })
                  - runs.begin());
}

std::vector<Observation> Observations::intermittentFailuresOfJob(const QString &job, size_t run) const
{
    StreakCounter counter;
    for (const Observation &observation : trialsBetween(m_byJob, job, windowStart(run), run)) {
        if (observation.failure)
            counter.addFailures({&observation, 1});
        else
            counter.addPass();
    }
    return std::move(counter).intermittentFailures();
}

std::vector<Observation> Observations::intermittentFailuresWith(const QString &symptom, size_t run) const
{
    const std::span<const Observation> all = trialsBetween(m_bySymptom, symptom, windowStart(run), run);
    if (std::ssize(all) < fewestShortStreaks)
        return {};
    StreakCounter counter(symptom);
    // A streak is over only once every job that had the symptom has passed. A push may not run what the night does.
    QSet<std::pair<QString, bool>> failing;
    for (size_t position = all.front().run; position <= run; ++position) {
        const std::span<const Observation> failures = failuresWith(symptom, position);
        const bool isScheduled = runAt(position).run.trigger == Trigger::Schedule;
        failing.removeIf([&](const std::pair<QString, bool> &job) {
            const Observation *observation = job.second && !isScheduled ? nullptr : find(job.first, position);
            return observation && !observation->failure;
        });
        for (const Observation &observation : failures)
            failing.insert({observation.failure->key(), isScheduled});
        if (!failures.empty())
            counter.addFailures(failures);
        else if (failing.isEmpty())
            counter.addPass();
    }
    return std::move(counter).intermittentFailures();
}

} // namespace runboard
