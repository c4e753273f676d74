#include "models/analysis/judge/faultstreaks.h"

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

bool isIntermittentJob(const Observations &observations, const Streak &streak)
{
    return streak.latest.job
        && !observations.intermittentFailuresOfJob(streak.latest.job->key(), observations.positionOf(streak.latest.run))
                .empty();
}

/// The latest first, without those whose errors are not known.
std::vector<const Execution *> latestKnownFailures(const Observations &observations, const Streak &streak, size_t most)
{
    std::vector<const Execution *> failures;
    for (const Observation &observation :
         std::views::reverse(observations.upTo(streak.latest.job->key(), observations.positionOf(streak.latest.run)))) {
        if (!observation.failed() || failures.size() == most)
            break;
        if (!hasUnknownError(*observation.failure))
            failures.push_back(observation.failure);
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
std::vector<const Execution *> tellingFailures(const Observations &observations, const Streak &streak)
{
    const std::vector<const Execution *> known = latestKnownFailures(observations, streak, failuresThatAlwaysConfirm);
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
void traceBack(const Observations &observations, FaultStreak &fault)
{
    const QString &symptom = fault.symptoms.first();
    QSet<QString> failing;
    size_t end = 0;
    for (const Streak *streak : fault.jobs) {
        failing.insert(streak->latest.job->key());
        end = std::max(end, observations.positionOf(streak->latest.run) + 1);
    }
    for (size_t run = end; run-- > 0 && !failing.isEmpty();) {
        bool hasIt = false;
        bool hasResult = false;
        failing.removeIf([&](const QString &job) {
            const Observation *observation = observations.find(job, run);
            if (!observation)
                return observations.hasResults(run) && observations.upTo(job, run).empty();
            hasResult = true;
            hasIt = hasIt || (observation->failed() && hasUnknownError(*observation->failure));
            return !observation->failed();
        });
        for (const Observation &observation : observations.failuresWith(symptom, run)) {
            if (observation.failed()) {
                hasIt = true;
                failing.insert(observation.failure->key());
            }
        }
        if (hasIt) {
            fault.firstBad = &observations.runAt(run);
            fault.lastGood = nullptr;
            ++fault.failures;
        } else if (hasResult && !fault.lastGood) {
            fault.lastGood = &observations.runAt(run);
        }
    }
    const auto hasItsCause = [&](const Observation &observation) {
        return causeOf(*observation.failure, symptom) == causeOf(*fault.jobs.front()->latest.job, symptom);
    };
    fault.isIntermittent = std::ranges::any_of(observations.intermittentFailuresWith(symptom, end - 1), hasItsCause);
    fault.isConfirmed = isConfirmedBy(fault.failures, fault.isIntermittent, fault.error);
}

/// Errors that one run brought are one fault if they are in the same jobs, or are tests that fail for one reason.
std::vector<FaultStreak> joinedFaults(std::vector<FaultStreak> faults)
{
    std::ranges::stable_sort(faults, std::greater(), [](const FaultStreak &fault) {
        return std::pair(fault.error != nullptr, fault.jobs.size());
    });
    std::vector<FaultStreak> joined;
    std::vector<QString> reasons;
    for (FaultStreak &fault : faults) {
        const QString reason = fault.error && !fault.error->test.isEmpty() && !fault.error->cause.isEmpty()
            ? errorKey({}, {}, fault.error->cause)
            : QString();
        const auto same = std::ranges::find_if(joined, [&](const FaultStreak &other) {
            const auto isInOther = [&](const Streak *job) { return std::ranges::count(other.jobs, job) > 0; };
            return other.firstBad == fault.firstBad
                && ((!reason.isEmpty() && reason == reasons[size_t(&other - joined.data())])
                    || std::ranges::all_of(fault.jobs, isInOther));
        });
        if (same == joined.end()) {
            joined.push_back(std::move(fault));
            reasons.push_back(reason);
            continue;
        }
        same->symptoms += fault.symptoms;
        same->isConfirmed = same->isConfirmed || fault.isConfirmed;
        same->isIntermittent = same->isIntermittent && fault.isIntermittent;
        for (const Streak *job : fault.jobs) {
            if (std::ranges::count(same->jobs, job) == 0)
                same->jobs.push_back(job);
        }
    }
    return joined;
}

} // namespace

std::vector<FaultStreak> faultsOfJobs(const Observations &observations, const std::vector<const Streak *> &streaks)
{
    std::map<size_t, FaultStreak> byFirstBad;
    for (const Streak *streak : streaks) {
        FaultStreak &fault = byFirstBad
                                 .try_emplace(observations.positionOf(streak->firstBad),
                                              FaultStreak{.firstBad = streak->firstBad, .isIntermittent = true})
                                 .first->second;
        const bool isIntermittent = isIntermittentJob(observations, *streak);
        fault.jobs.push_back(streak);
        // Of several last good runs, the latest narrows the search the most.
        if (!fault.lastGood || (streak->lastGood && streak->lastGood->run.created > fault.lastGood->run.created))
            fault.lastGood = streak->lastGood;
        fault.failures = std::max(fault.failures, streak->failures);
        fault.isIntermittent = fault.isIntermittent && isIntermittent;
        fault.isConfirmed = fault.isConfirmed || isConfirmedBy(streak->failures, isIntermittent, nullptr);
    }
    std::vector<FaultStreak> faults;
    std::ranges::move(std::views::values(byFirstBad), std::back_inserter(faults));
    return faults;
}

std::vector<FaultStreak> standingFaults(const Observations &observations, const LatestResults &latest)
{
    std::vector<FaultStreak> faults;
    QHash<QString, size_t> places;
    std::vector<const Streak *> unexplained;
    for (const Streak *streak : latest.brokenJobs()) {
        QSet<QString> own;
        for (const Execution *failure : tellingFailures(observations, *streak)) {
            const std::vector<const JobError *> errors = readableErrors(*failure);
            for (const QString &symptom : symptomsOf(*failure)) {
                if (!places.contains(symptom)) {
                    places.insert(symptom, faults.size());
                    faults.push_back({.symptoms = {symptom}});
                }
                FaultStreak &fault = faults[places.value(symptom)];
                fault.jobs.push_back(streak);
                own.insert(symptom);
                const auto error =
                    std::ranges::find(errors, symptom, [](const JobError *each) { return symptomOf(*each); });
                if (!fault.error && error != errors.end())
                    fault.error = *error;
            }
        }
        if (own.isEmpty())
            unexplained.push_back(streak);
    }
    for (FaultStreak &fault : faults)
        traceBack(observations, fault);
    faults = joinedFaults(std::move(faults));
    std::ranges::move(faultsOfJobs(observations, unexplained), std::back_inserter(faults));
    return faults;
}

bool wasRealFix(const Observations &observations, const Streak &streak)
{
    const Execution *job = streak.latest.job;
    // A merge-queue run may pass before the push of the same commit shows where the error went.
    const auto isStillThere = [&](const QString &symptom) {
        for (size_t run = observations.positionOf(streak.fix.run);
             run < observations.runCount() && observations.runAt(run).run.commit == streak.fix.run->run.commit; ++run) {
            if (std::ranges::any_of(observations.failuresWith(symptom, run), &Observation::failed))
                return true;
        }
        return false;
    };
    return isConfirmedBy(streak.failures, isIntermittentJob(observations, streak), job ? job->error() : nullptr)
        && (!job || std::ranges::none_of(symptomsOf(*job), isStillThere));
}

} // namespace runboard
