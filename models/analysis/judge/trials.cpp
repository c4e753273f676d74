#include "models/analysis/judge/trials.h"

#include "models/analysis/runs/symptoms.h"

#include <QSet>

namespace runboard {

namespace {

constexpr Days intermittenceWindow(28);

/// Is told of failures and passes in their order.
class SpellCounter
{
public:
    explicit SpellCounter(QString symptom = {})
        : m_symptom(std::move(symptom))
    {
    }

    void addFailures(std::span<const Trial> ofOneRun)
    {
        ++m_runsInSpell;
        m_spell.insert(m_spell.end(), ofOneRun.begin(), ofOneRun.end());
    }

    void addPass()
    {
        // A compiler's error that the next commit mends was a real one.
        std::erase_if(m_spell, [this](const Trial &trial) {
            return m_symptom.isEmpty()
                ? !readableErrors(*trial.failure).empty()
                : trial.failed() && trial.failure->error() && isDeterministic(*trial.failure->error());
        });
        m_spells.add(std::exchange(m_runsInSpell, 0), m_spell,
                     [this](const Trial &trial) { return causeOf(*trial.failure, m_symptom); });
        m_spell.clear();
    }

    std::vector<Trial> intermittentFailures() &&
    {
        addPass();
        return m_spells.flakes();
    }

private:
    QString m_symptom;
    std::vector<Trial> m_spell;
    ShortSpells<Trial> m_spells;
    int m_runsInSpell = 0;
};

std::span<const Trial> trialsBetween(const std::unordered_map<QString, std::vector<Trial>> &all, const QString &key,
                                     size_t first, size_t last)
{
    const auto found = all.find(key);
    if (found == all.end())
        return {};
    return {std::ranges::lower_bound(found->second, first, {}, &Trial::run),
            std::ranges::upper_bound(found->second, last, {}, &Trial::run)};
}

} // namespace

Trials::Trials(const BranchHistory &branchHistory)
    : m_branchHistory(branchHistory)
    , m_hasResults(branchHistory.runs.size())
{
    for (size_t position = 0; position < runCount(); ++position) {
        const ExplainedRun &run = runAt(position);
        m_positions.emplace(&run, position);
        if (!run.hasAllJobs() && run.outcome == Outcome::Passed) {
            m_hasResults[position] = true;
            for (auto &[key, trials] : m_byJob)
                trials.push_back({position});
            continue;
        }
        for (const Execution *job : run.results()) {
            if (!isDecided(job->outcome))
                continue;
            const Execution *failure = isFailure(job->outcome) ? job
                : job->passedOnRetry                           ? &run.failureBefore(*job)
                                                               : nullptr;
            const Trial trial = m_byJob[job->key()].emplace_back(Trial{position, job, failure});
            m_hasResults[position] = true;
            for (const QString &symptom : failure ? symptomsOf(*failure) : QStringList())
                m_bySymptom[symptom].push_back(trial);
        }
    }
}

const Trial *Trials::find(const QString &job, size_t run) const
{
    const std::span<const Trial> found = trialsBetween(m_byJob, job, run, run);
    return found.empty() ? nullptr : &found.front();
}

std::span<const Trial> Trials::failuresWith(const QString &symptom, size_t run) const
{
    return trialsBetween(m_bySymptom, symptom, run, run);
}

std::span<const Trial> Trials::upTo(const QString &job, size_t run) const
{
    return trialsBetween(m_byJob, job, 0, run);
}

size_t Trials::windowStart(size_t run) const
{
    const auto &runs = m_branchHistory.runs;
    return size_t(std::ranges::upper_bound(runs, runAt(run).run.created - intermittenceWindow, {},
                                           [](const ExplainedRunPtr &each) { return each->run.created; })
                  - runs.begin());
}

std::vector<Trial> Trials::intermittentFailuresOfJob(const QString &job, size_t run) const
{
    SpellCounter counter;
    for (const Trial &trial : trialsBetween(m_byJob, job, windowStart(run), run)) {
        if (trial.failure)
            counter.addFailures({&trial, 1});
        else
            counter.addPass();
    }
    return std::move(counter).intermittentFailures();
}

std::vector<Trial> Trials::intermittentFailuresWith(const QString &symptom, size_t run) const
{
    const std::span<const Trial> all = trialsBetween(m_bySymptom, symptom, windowStart(run), run);
    if (std::ssize(all) < fewestShortSpells)
        return {};
    SpellCounter counter(symptom);
    // A spell is over only once every job that had the symptom has passed. A push may not run what the night does.
    QSet<std::pair<QString, bool>> failing;
    for (size_t position = all.front().run; position <= run; ++position) {
        const std::span<const Trial> failures = failuresWith(symptom, position);
        const bool isScheduled = runAt(position).run.trigger == Trigger::Schedule;
        failing.removeIf([&](const std::pair<QString, bool> &job) {
            const Trial *trial = job.second && !isScheduled ? nullptr : find(job.first, position);
            return trial && !trial->failure;
        });
        for (const Trial &trial : failures)
            failing.insert({trial.failure->key(), isScheduled});
        if (!failures.empty())
            counter.addFailures(failures);
        else if (failing.isEmpty())
            counter.addPass();
    }
    return std::move(counter).intermittentFailures();
}

} // namespace runboard
