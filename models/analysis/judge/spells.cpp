#include "models/analysis/judge/spells.h"

#include "models/analysis/runs/symptoms.h"

#include <QSet>
#include <ranges>

namespace runboard {

namespace {

bool isConfirmedBy(int failures, bool isIntermittent, const JobError *error)
{
    return stateOf({.standingRuns = failures,
                    .isDeterministic = error && isDeterministic(*error),
                    .hasFlaked = isIntermittent})
        == ProblemState::Broken;
}

bool hasUnknownError(const Execution &job)
{
    return !job.error() && job.job.log.state != StoredLog::State::Read;
}

bool isIntermittentJob(const Trials &trials, const Streak &streak)
{
    return streak.latest.job
        && !trials.intermittentFailuresOfJob(streak.latest.job->key(), trials.positionOf(streak.latest.run)).empty();
}

/// The latest first, without those whose errors are not known.
std::vector<const Execution *> latestKnownFailures(const Trials &trials, const Streak &streak, size_t most)
{
    std::vector<const Execution *> failures;
    for (const Trial &trial :
         std::views::reverse(trials.upTo(streak.latest.job->key(), trials.positionOf(streak.latest.run)))) {
        if (!trial.failed() || failures.size() == most)
            break;
        if (!hasUnknownError(*trial.failure))
            failures.push_back(trial.failure);
    }
    return failures;
}

bool shareASymptom(const Execution &left, const Execution &right)
{
    const QStringList own = symptomsOf(left);
    const QStringList others = symptomsOf(right);
    return QSet(own.begin(), own.end()).intersects({others.begin(), others.end()});
}

/// The failures whose errors stand for a job. None where those are unknown, or differ from each run to the next.
std::vector<const Execution *> tellingFailures(const Trials &trials, const Streak &streak)
{
    const std::vector<const Execution *> known = latestKnownFailures(trials, streak, failuresThatAlwaysConfirm);
    if (known.empty())
        return {};
    const Execution &latest = *known[0];
    if (known.size() < failuresThatAlwaysConfirm || shareASymptom(latest, *known[1]))
        return {&latest};
    if (!shareASymptom(*known[1], *known[2]))
        return latest.error() && isDeterministic(*latest.error()) ? std::vector{&latest}
                                                                  : std::vector<const Execution *>();
    // One full disk does not end the breakage that it hides.
    const bool isAccident = readableErrors(latest).empty() || latest.error()->errorClass == ErrorClass::Infrastructure;
    return isAccident ? std::vector{&latest, known[1]} : std::vector{&latest};
}

/// Goes back until every job that had the symptom has passed, so that a test may move between shards.
void traceBack(const Trials &trials, Spell &spell)
{
    const QString &symptom = spell.symptoms.first();
    QSet<QString> failing;
    size_t end = 0;
    for (const Streak *streak : spell.jobs) {
        failing.insert(streak->latest.job->key());
        end = std::max(end, trials.positionOf(streak->latest.run) + 1);
    }
    for (size_t run = end; run-- > 0 && !failing.isEmpty();) {
        bool hasIt = false;
        bool hasResult = false;
        failing.removeIf([&](const QString &job) {
            const Trial *trial = trials.find(job, run);
            if (!trial)
                return trials.hasResults(run) && trials.upTo(job, run).empty();
            hasResult = true;
            hasIt = hasIt || (trial->failed() && hasUnknownError(*trial->failure));
            return !trial->failed();
        });
        for (const Trial &trial : trials.failuresWith(symptom, run)) {
            if (trial.failed()) {
                hasIt = true;
                failing.insert(trial.failure->key());
            }
        }
        if (hasIt) {
            spell.firstBad = &trials.runAt(run);
            spell.lastGood = nullptr;
            ++spell.failures;
        } else if (hasResult && !spell.lastGood) {
            spell.lastGood = &trials.runAt(run);
        }
    }
    const auto hasItsCause = [&](const Trial &trial) {
        return causeOf(*trial.failure, symptom) == causeOf(*spell.jobs.front()->latest.job, symptom);
    };
    spell.isIntermittent = std::ranges::any_of(trials.intermittentFailuresWith(symptom, end - 1), hasItsCause);
    spell.isConfirmed = isConfirmedBy(spell.failures, spell.isIntermittent, spell.error);
}

/// Errors that one run brought are one fault if they are in the same jobs, or are tests that fail for one reason.
std::vector<Spell> joinedSpells(std::vector<Spell> spells)
{
    std::ranges::stable_sort(spells, std::greater(),
                             [](const Spell &spell) { return std::pair(spell.error != nullptr, spell.jobs.size()); });
    std::vector<Spell> joined;
    std::vector<QString> reasons;
    for (Spell &spell : spells) {
        const QString reason = spell.error && !spell.error->test.isEmpty() && !spell.error->cause.isEmpty()
            ? errorKey({}, {}, spell.error->cause)
            : QString();
        const auto same = std::ranges::find_if(joined, [&](const Spell &other) {
            const auto isInOther = [&](const Streak *job) { return std::ranges::count(other.jobs, job) > 0; };
            return other.firstBad == spell.firstBad
                && ((!reason.isEmpty() && reason == reasons[size_t(&other - joined.data())])
                    || std::ranges::all_of(spell.jobs, isInOther));
        });
        if (same == joined.end()) {
            joined.push_back(std::move(spell));
            reasons.push_back(reason);
            continue;
        }
        same->symptoms += spell.symptoms;
        same->isConfirmed = same->isConfirmed || spell.isConfirmed;
        same->isIntermittent = same->isIntermittent && spell.isIntermittent;
        for (const Streak *job : spell.jobs) {
            if (std::ranges::count(same->jobs, job) == 0)
                same->jobs.push_back(job);
        }
    }
    return joined;
}

} // namespace

std::vector<Spell> spellsOfJobs(const Trials &trials, const std::vector<const Streak *> &streaks)
{
    std::map<size_t, Spell> byFirstBad;
    for (const Streak *streak : streaks) {
        Spell &spell = byFirstBad
                           .try_emplace(trials.positionOf(streak->firstBad),
                                        Spell{.firstBad = streak->firstBad, .isIntermittent = true})
                           .first->second;
        const bool isIntermittent = isIntermittentJob(trials, *streak);
        spell.jobs.push_back(streak);
        // Of several last good runs, the latest narrows the search the most.
        if (!spell.lastGood || (streak->lastGood && streak->lastGood->run.created > spell.lastGood->run.created))
            spell.lastGood = streak->lastGood;
        spell.failures = std::max(spell.failures, streak->failures);
        spell.isIntermittent = spell.isIntermittent && isIntermittent;
        spell.isConfirmed = spell.isConfirmed || isConfirmedBy(streak->failures, isIntermittent, nullptr);
    }
    std::vector<Spell> spells;
    std::ranges::move(std::views::values(byFirstBad), std::back_inserter(spells));
    return spells;
}

std::vector<Spell> standingSpells(const Trials &trials, const LatestResults &latest)
{
    std::vector<Spell> spells;
    QHash<QString, size_t> places;
    std::vector<const Streak *> unexplained;
    for (const Streak *streak : latest.brokenJobs()) {
        QSet<QString> own;
        for (const Execution *failure : tellingFailures(trials, *streak)) {
            const std::vector<const JobError *> errors = readableErrors(*failure);
            for (const QString &symptom : symptomsOf(*failure)) {
                if (!places.contains(symptom)) {
                    places.insert(symptom, spells.size());
                    spells.push_back({.symptoms = {symptom}});
                }
                Spell &spell = spells[places.value(symptom)];
                spell.jobs.push_back(streak);
                own.insert(symptom);
                const auto error =
                    std::ranges::find(errors, symptom, [](const JobError *each) { return symptomOf(*each); });
                if (!spell.error && error != errors.end())
                    spell.error = *error;
            }
        }
        if (own.isEmpty())
            unexplained.push_back(streak);
    }
    for (Spell &spell : spells)
        traceBack(trials, spell);
    spells = joinedSpells(std::move(spells));
    std::ranges::move(spellsOfJobs(trials, unexplained), std::back_inserter(spells));
    return spells;
}

bool wasRealFix(const Trials &trials, const Streak &streak)
{
    const Execution *job = streak.latest.job;
    // A merge-queue run may pass before the push of the same commit shows where the error went.
    const auto isStillThere = [&](const QString &symptom) {
        for (size_t run = trials.positionOf(streak.fix.run);
             run < trials.runCount() && trials.runAt(run).run.commit == streak.fix.run->run.commit; ++run) {
            if (std::ranges::any_of(trials.failuresWith(symptom, run), &Trial::failed))
                return true;
        }
        return false;
    };
    return isConfirmedBy(streak.failures, isIntermittentJob(trials, streak), job ? job->error() : nullptr)
        && (!job || std::ranges::none_of(symptomsOf(*job), isStillThere));
}

} // namespace runboard
