#include "models/analysis/findings/flakes.h"

#include "models/analysis/runs/symptoms.h"

#include <ranges>

namespace runboard {

namespace {

using Flakes = FlakeTally::Flakes;
using FlakeGroup = std::vector<const Flakes *>;

/// One retry makes a flake, but it takes two to be worth a place of its own.
constexpr qsizetype retriesThatConfirm = 2;
constexpr size_t mostOccurrences = 6;

Flakes &noteFailure(FlakeTally &tally, JobRef failure)
{
    const std::vector<const JobError *> errors = readableErrors(*failure.job);
    Flakes &flakes = tally.jobs[{failure.key(), errors.empty() ? QString() : errors.front()->key}];
    if (!flakes.latestFailure.run.isAfter(failure.run->mention()))
        flakes.latestFailure = failure.mention();
    if (!errors.empty())
        flakes.error = *errors.front();
    return flakes;
}

/// Sorted, each once.
QStringList runsIn(const FlakeGroup &group, std::initializer_list<QStringList Flakes::*> lists)
{
    QStringList ids;
    for (const Flakes *flakes : group) {
        for (const auto list : lists)
            ids += flakes->*list;
    }
    ids.removeDuplicates();
    ids.sort();
    return ids;
}

const Flakes &latestOf(const FlakeGroup &group)
{
    return **std::ranges::max_element(group, {}, [](const Flakes *each) { return each->latestFailure.run.created; });
}

QString flakeKey(QString subject)
{
    return findingKindKey(Finding::Kind::Flaky) + u'/' + subject.replace(u'\n', u'/');
}

/// Jobs that passed on a retry in the very same runs are muted together. By `jobKey()`.
QHash<QString, MuteMark> marksOfRetriedJobs(const FlakeTally &tally)
{
    std::map<QString, FlakeGroup> byJob;
    for (const auto &[key, flakes] : tally.jobs) {
        if (!flakes.retriedIn.isEmpty())
            byJob[key.first].push_back(&flakes);
    }
    std::map<QStringList, FlakeGroup> together;
    for (const auto &[key, group] : byJob)
        together[runsIn(group, {&Flakes::retriedIn})].push_back(&latestOf(group));

    QHash<QString, MuteMark> marks;
    for (const FlakeGroup &group : std::views::values(together)) {
        QStringList names;
        for (const Flakes *flakes : group)
            names.append(flakes->latestFailure.name);
        for (const Flakes *flakes : group)
            marks.insert(
                flakes->latestFailure.key(),
                {flakeKey(group.front()->latestFailure.key()), names.join(u'\n') + group.front()->annotationKey});
    }
    return marks;
}

Finding flakeFinding(FlakeGroup group, const QHash<QString, MuteMark> &marks,
                     const QHash<QString, QStringList> &recentRuns)
{
    const QStringList runs = runsIn(group, {&Flakes::retriedIn, &Flakes::streaksIn});
    const QStringList retried = runsIn(group, {&Flakes::retriedIn});
    const Flakes &latest = latestOf(group);
    Finding finding{.key = flakeKey(group.front()->latestFailure.key()),
                    .workflow = latest.latestFailure.run.workflow,
                    .count = int(runs.size()),
                    .when = latest.latestFailure.run.created,
                    .workflowId = latest.latestFailure.run.workflowId};
    Flake flake{.retries = int(retried.size())};
    std::vector<JobMention> jobs;
    QSet<QString> symptoms;
    std::ranges::stable_sort(group, std::greater(), [](const Flakes *each) { return each->latestFailure.run.created; });
    for (const Flakes *flakes : group) {
        const JobMention &job = flakes->latestFailure;
        flake.rerunTime += flakes->rerunTime;
        symptoms.insert(flakes->error ? symptomOf(*flakes->error) : QString());
        if (std::ranges::count(jobs, job.key(), &JobMention::key) > 0)
            continue;
        jobs.push_back(job);
        if (marks.contains(job.key()))
            finding.jobMarks.push_back(marks.value(job.key()));
        if (job.run.workflow != finding.workflow && !finding.otherWorkflows.contains(job.run.workflow))
            finding.otherWorkflows.append(job.run.workflow);
    }
    finding.facts = flake;
    finding.cite(jobs);
    finding.state = QString::number(jobs.size());
    if (symptoms.size() == 1)
        finding.error = latest.error;
    if (finding.error && !finding.error->test.isEmpty())
        finding.tests = {finding.error->test};
    for (const QString &run : recentRuns.value(finding.workflowId))
        finding.recent.append(retried.contains(run)    ? Showing::Flaked
                                  : runs.contains(run) ? Showing::Failed
                                                       : Showing::Absent);
    return finding;
}

} // namespace

FlakeTally FlakeTally::of(const ExplainedRun &run)
{
    FlakeTally tally;
    for (const Execution &job : run.executions) {
        if (!job.passedOnRetry)
            continue;
        const Execution &failed = run.failureBefore(job);
        Flakes &flakes = noteFailure(tally, {&run, &failed});
        if (const auto said = std::ranges::find_if(failed.messages, &Message::isError); said != failed.messages.end())
            flakes.annotationKey = (*said)->key;
        flakes.retriedIn.append(run.run.id.value);
        flakes.occurrences.push_back(printsOf(failed.failures));
        flakes.rerunTime += job.runnerTime.value_or(0s);
    }
    return tally;
}

FlakeTally FlakeTally::ofStreaks(const Observations &observations, std::span<const Finding> breakages)
{
    FlakeTally tally;
    QSet<QString> broken;
    for (const Finding &breakage : breakages) {
        if (breakage.confirmed)
            broken.unite(breakage.error ? QSet{symptomOf(*breakage.error)}
                                        : QSet(breakage.jobs.begin(), breakage.jobs.end()));
    }
    const auto note = [&](const Observation &observation) -> Flakes & {
        const ExplainedRun &run = observations.runAt(observation.run);
        Flakes &flakes = noteFailure(tally, {&run, observation.failure});
        flakes.streaksIn.append(run.run.id.value);
        return flakes;
    };
    const size_t latest = observations.runCount() - 1;
    for (const QString &job : std::views::keys(observations.byJob())) {
        std::vector<Observation> failures =
            broken.contains(job) ? std::vector<Observation>() : observations.intermittentFailuresOfJob(job, latest);
        // A broken test that moves from shard to shard makes none of them flaky.
        std::erase_if(failures, [&](const Observation &observation) {
            return std::ranges::any_of(symptomsOf(*observation.failure),
                                       [&](const QString &symptom) { return broken.contains(symptom); });
        });
        if (std::ssize(failures) >= fewestShortStreaks)
            std::ranges::for_each(failures, note);
    }
    for (const QString &symptom : std::views::keys(observations.bySymptom())) {
        if (!broken.contains(symptom)) {
            for (const Observation &observation : observations.intermittentFailuresWith(symptom, latest)) {
                if (const std::vector<const JobError *> errors = readableErrors(*observation.failure);
                    !errors.empty() && symptomOf(*errors.front()) == symptom) {
                    Flakes &flakes = note(observation);
                    flakes.isIntermittentError = true;
                    // Another cause in the same run may have been a bug that was fixed.
                    FailurePrints own = strayPrintsOf(observation.failure->failures);
                    for (const JobError &failure : observation.failure->failures.found()) {
                        if (!failure.isGuess && (!failure.isSeparate || symptomOf(failure) == symptom))
                            own.push_back(FailurePrint::of(failure));
                    }
                    flakes.occurrences.insert(flakes.occurrences.begin(), std::move(own));
                    flakes.occurrences.resize(std::min(flakes.occurrences.size(), mostOccurrences));
                }
            }
        }
    }
    return tally;
}

void FlakeTally::addOlder(const FlakeTally &older)
{
    for (const auto &[key, before] : older.jobs) {
        const auto [entry, isNew] = jobs.try_emplace(key, before);
        if (isNew)
            continue;
        Flakes &flakes = entry->second;
        if (before.latestFailure.run.isAfter(flakes.latestFailure.run))
            flakes.latestFailure = before.latestFailure;
        flakes.retriedIn += before.retriedIn;
        flakes.streaksIn += before.streaksIn;
        flakes.rerunTime += before.rerunTime;
        std::ranges::copy(
            before.occurrences
                | std::views::take(mostOccurrences - std::min(mostOccurrences, flakes.occurrences.size())),
            std::back_inserter(flakes.occurrences));
        flakes.isIntermittentError = flakes.isIntermittentError || before.isIntermittentError;
    }
}

void FlakeTally::addTo(KnownFlakes &known, KnownFlakes::Source source) const
{
    for (const auto &[key, flakes] : jobs) {
        if (flakes.occurrences.empty() && !flakes.error)
            known.add(key.first, {}, false, source);
        for (const FailurePrints &failures : flakes.occurrences)
            known.add(key.first, failures, flakes.error.has_value(), source);
    }
}

std::vector<Finding> flakyFindings(const FlakeTally &tally, const QHash<QString, QStringList> &recentRuns)
{
    std::map<QString, FlakeGroup> bySymptom;
    for (const Flakes &flakes : std::views::values(tally.jobs))
        bySymptom[flakes.error ? symptomOf(*flakes.error) : QString()].push_back(&flakes);

    const QHash<QString, MuteMark> marks = marksOfRetriedJobs(tally);
    std::vector<Finding> findings;
    std::map<QString, FlakeGroup> byJob;
    QSet<QString> namedJobs;
    for (const auto &[symptom, group] : bySymptom) {
        const bool isConfirmed = !symptom.isEmpty()
            && (runsIn(group, {&Flakes::retriedIn}).size() >= retriesThatConfirm
                || std::ranges::any_of(group, &Flakes::isIntermittentError));
        const bool isNamed = isConfirmed || (!symptom.isEmpty() && !group.front()->error->test.isEmpty());
        for (const Flakes *flakes : group) {
            if (isNamed)
                namedJobs.insert(flakes->latestFailure.key());
            else
                byJob[flakes->latestFailure.key()].push_back(flakes);
        }
        if (isNamed) {
            Finding &finding = findings.emplace_back(flakeFinding(group, marks, recentRuns));
            finding.key = flakeKey(finding.error->markKey);
            if (std::ranges::count(findings, finding.key, &Finding::key) > 1)
                finding.key = flakeKey(symptom);
            finding.state.clear();
            finding.confirmed = isConfirmed;
        }
    }

    std::map<std::pair<QStringList, bool>, FlakeGroup> together;
    for (auto &[job, group] : byJob) {
        const qsizetype retries = runsIn(group, {&Flakes::retriedIn}).size();
        const bool isIntermittent = !namedJobs.contains(job) && !runsIn(group, {&Flakes::streaksIn}).isEmpty();
        std::erase_if(group, [&](const Flakes *flakes) { return !isIntermittent && flakes->retriedIn.isEmpty(); });
        if (!group.empty())
            std::ranges::copy(group,
                              std::back_inserter(together[{runsIn(group, {&Flakes::retriedIn, &Flakes::streaksIn}),
                                                           isIntermittent || retries >= retriesThatConfirm}]));
    }
    for (const auto &[facts, group] : together)
        findings.emplace_back(flakeFinding(group, marks, recentRuns)).confirmed = facts.second;
    return findings;
}

bool isKnownFlake(const Finding &breakage, const KnownFlakes &known)
{
    if (!breakage.error)
        return !breakage.jobs.isEmpty() && std::ranges::all_of(breakage.jobs, [&](const QString &job) {
            return known.hasJob(jobKey(breakage.workflowId, job));
        });
    const FailurePrints &failures = std::get<Breakage>(breakage.facts).failures;
    return !failures.empty()
        && std::ranges::all_of(failures, [&](const FailurePrint &each) { return known.has(each); });
}

} // namespace runboard
