#include "models/analysis/runs/explainedrun.h"

#include "models/analysis/runs/causes.h"
#include "models/analysis/runs/gates.h"

#include "models/analysis/runs/reportauthors.h"
#include "models/analysis/runs/reportedtests.h"
#include <bitset>
#include <set>

namespace runboard {
namespace {

std::optional<Seconds> spanBetween(std::optional<Time> from, std::optional<Time> to)
{
    return from && to ? std::optional(std::max(0s, *to - *from)) : std::nullopt;
}

Execution executionOf(Job &&listed, MessageCache &cache)
{
    Execution execution{.job = std::move(listed)};
    const Job &job = execution.job;
    execution.outcome = job.status.outcome;
    execution.lastAttempt = job.lastAttempt();
    execution.listedAs = job.id;
    if (job.hadRunner) {
        execution.runnerTime = spanBetween(job.started, job.completed);
        execution.queueTime = spanBetween(job.created, job.started);
    }
    if (job.annotations) {
        for (const Annotation &annotation : *job.annotations)
            execution.messages.push_back(cache.messageFor(annotation));
    }
    if (execution.messages.size() > 1)
        std::ranges::stable_sort(execution.messages, {}, &Message::rank);
    return execution;
}

/// The usual case, which needs no search for copies and twins. A hash collision only costs that search.
bool areOfOneAttemptAndDistinct(const std::vector<Job> &jobs)
{
    std::vector<size_t> hashes;
    hashes.reserve(jobs.size());
    for (const Job &job : jobs) {
        if (job.attempt != jobs.front().attempt)
            return false;
        hashes.push_back(qHash(job.name));
    }
    std::ranges::sort(hashes);
    return std::ranges::adjacent_find(hashes) == hashes.end();
}

std::vector<Execution> withoutCopies(std::vector<Job> jobs, const Run &run, MessageCache &cache)
{
    std::vector<Execution> executions;
    executions.reserve(jobs.size());
    if (areOfOneAttemptAndDistinct(jobs)) {
        for (Job &job : jobs)
            executions.push_back(executionOf(std::move(job), cache));
        return executions;
    }
    std::ranges::stable_sort(jobs, {}, &Job::attempt);
    QMultiHash<QString, size_t> byName;
    for (Job &job : jobs) {
        const QList<size_t> namesakes = byName.values(job.name);
        const auto original = std::find_if(namesakes.rbegin(), namesakes.rend(), [&](size_t index) {
            return executions[index].lastAttempt < job.attempt && run.isCopy(job, executions[index].job);
        });
        if (original != namesakes.rend()) {
            executions[*original].lastAttempt = job.attempt;
            executions[*original].listedAs = job.id;
        } else {
            byName.insert(job.name, executions.size());
            executions.push_back(executionOf(std::move(job), cache));
        }
    }

    // Only now is it known which twins were carried forward, and so which places the re-run ones take.
    for (size_t index = 0; index < executions.size(); ++index) {
        Execution &execution = executions[index];
        std::set<int> taken;
        for (auto [other, end] = std::as_const(byName).equal_range(execution.job.name); other != end; ++other) {
            if (*other < index && executions[*other].isIn(execution.job.attempt))
                taken.insert(executions[*other].twin);
        }
        while (taken.contains(execution.twin))
            ++execution.twin;
    }
    return executions;
}

void findErrors(ExplainedRun &run, Interpreters &interpreters)
{
    for (Execution &job : run.executions) {
        if (!job.wentWrong())
            continue;
        const ExplanationPtr ofLog = interpreters.errors.inLogOf(job.job);
        job.errors = interpreters.errors.errorsOf(job.messages, ofLog);
        job.failures = interpreters.errors.failuresOf(job.job, job.messages, ofLog);
        if (job.outcome == Outcome::TimedOut && !job.errors.isEmpty() && job.errors.first().isGuess)
            job.errors.first().errorClass = ErrorClass::Timeout;
        if (!ofLog)
            continue;
        job.failedTests = ofLog->failedTests;
        job.retriedTests = ofLog->retriedTests;
        for (const Annotation &warning : ofLog->deprecations)
            job.messages.push_back(interpreters.messages.messageFor(warning));
    }
}

std::map<QString, std::set<Time>> endsOfGroups(const ExplainedRun &run)
{
    std::map<QString, std::set<Time>> ends;
    for (const Execution &each : run.executions) {
        if (const DeclaredJob *declared = run.layout->declaration(each.job.name); declared && each.job.completed)
            ends[declared->group].insert(*each.job.completed);
    }
    return ends;
}

/// GitLab creates all jobs at once, but one that waits for an earlier stage is not in a queue yet.
void leaveOutStageWaits(ExplainedRun &run)
{
    for (Execution &execution : run.executions) {
        const Job &job = execution.job;
        if (!job.stage.isEmpty() && execution.queueTime) {
            for (const Execution &other : run.executions) {
                if (other.job.id < job.id && other.job.completed && other.job.completed <= job.started
                    && other.job.stage != job.stage)
                    execution.queueTime = std::min(*execution.queueTime, *job.started - *other.job.completed);
            }
        }
    }
}

/// So does Gitea, where only the workflow file says what a job waits for.
void leaveOutNeedsWaits(ExplainedRun &run)
{
    const auto firstEnd = [](const Execution &each) { return each.job.completed.value_or(Time::max()); };
    const Time anyEnded =
        run.executions.empty() ? Time() : firstEnd(*std::ranges::min_element(run.executions, {}, firstEnd));
    std::optional<std::map<QString, std::set<Time>>> endsByGroup;
    for (Execution &execution : run.executions) {
        const Job &job = execution.job;
        const DeclaredJob *declared =
            execution.queueTime && job.started >= anyEnded ? run.layout->declaration(job.name) : nullptr;
        if (!declared || declared->needs.isEmpty())
            continue;
        if (!endsByGroup)
            endsByGroup = endsOfGroups(run);
        for (const QString &needed : declared->needs) {
            const std::set<Time> &ends = (*endsByGroup)[needed];
            if (const auto later = ends.upper_bound(*job.started); later != ends.begin())
                execution.queueTime = std::min(*execution.queueTime, *job.started - *std::prev(later));
        }
    }
}

void markRetries(ExplainedRun &run)
{
    std::set<QString> failing;
    for (Execution &execution : run.executions) {
        if (isFailure(execution.outcome) && execution.lastAttempt < run.shownAttempt)
            failing.insert(execution.key());
        else if (execution.outcome == Outcome::Passed && !failing.empty())
            execution.passedOnRetry = failing.erase(execution.key()) > 0;
    }
}

bool areJobsCurrent(const ExplainedRun &explained)
{
    return explained.shownAttempt == explained.run.attempt && explained.run.fetchState != FetchState::JobsDue;
}

/// A failure was allowed if the run passed, or if the workflow file says so and the run has another reason to be red.
void markAllowedFailures(ExplainedRun &explained)
{
    const Run &run = explained.run;
    if (!areJobsCurrent(explained))
        return;
    std::vector<Execution *> allowed;
    bool isExplained = !isFailure(run.status.outcome);
    for (Execution &job : explained.executions) {
        if (!job.isIn(run.attempt) || !isFailure(job.outcome))
            continue;
        const DeclaredJob *declared = explained.layout->declaration(job.job.name);
        if (run.status.outcome == Outcome::Passed || (declared && declared->mayFail))
            allowed.push_back(&job);
        else
            isExplained = true;
    }
    // Otherwise the stored file is of another commit than this run.
    if (isExplained) {
        for (Execution *job : allowed)
            job->outcome = Outcome::Allowed;
    }
}

void settleOutcomes(ExplainedRun &explained)
{
    const Run &run = explained.run;
    const bool abandoned = run.fetchState == FetchState::Gone && run.live;
    const bool jobsAreCurrent = areJobsCurrent(explained);
    const bool hasEnded = !run.live && run.status.outcome != Outcome::Waiting;
    explained.outcome = abandoned ? Outcome::Unknown : run.status.outcome;

    std::bitset<outcomeCount> present;
    for (Execution &execution : explained.executions) {
        if (isUnderway(execution.outcome) && (abandoned || (jobsAreCurrent && hasEnded)))
            execution.outcome = Outcome::Unknown;
        if (jobsAreCurrent && execution.isIn(run.attempt))
            present.set(size_t(execution.outcome));
    }
    const auto has = [&](Outcome outcome) { return present.test(size_t(outcome)); };
    if (explained.outcome != Outcome::Cancelled && !isFailure(explained.outcome))
        return;
    if (has(Outcome::TimedOut))
        explained.outcome = has(Outcome::Failed) ? Outcome::Failed : Outcome::TimedOut;
    else if (has(Outcome::Gated) && has(Outcome::Cancelled) && !has(Outcome::Failed) && !has(Outcome::Unstable))
        explained.outcome = Outcome::Cancelled;
}

/// The time during which any job of the latest attempt ran.
Seconds busyTime(const ExplainedRun &run)
{
    std::vector<std::pair<Time, Time>> spans;
    for (const Execution *each : run.latestJobs()) {
        if (each->runnerTime)
            spans.emplace_back(*each->job.started, *each->job.completed);
    }
    std::ranges::sort(spans);
    Seconds busy{};
    Time reached = Time::min();
    for (const auto &[from, to] : spans) {
        busy += std::max(0s, to - std::max(from, reached));
        reached = std::max(reached, to);
    }
    return busy;
}

std::optional<Seconds> durationOf(const ExplainedRun &explained)
{
    const Run &run = explained.run;
    if (run.live)
        return std::nullopt;
    // With no start to an attempt, the wait for a retry or for a person could not be left out otherwise.
    if (const Seconds busy = run.started ? 0s : busyTime(explained); busy > 0s)
        return busy;
    std::optional<Time> end;
    for (const Execution &execution : explained.executions) {
        if (execution.job.attempt == run.attempt && execution.outcome != Outcome::Skipped)
            end = std::max(end, execution.job.completed);
    }
    return spanBetween(run.started.value_or(run.created),
                       run.fetchState == FetchState::JobsDue ? run.updated : end.value_or(run.updated));
}

} // namespace

Seconds Execution::timeLost() const
{
    return outcome == Outcome::Cancelled || outcome == Outcome::TimedOut ? runnerTime.value_or(0s) : 0s;
}

std::vector<MessagePtr> Execution::errorsThenMessages() const
{
    std::vector<MessagePtr> all = messages;
    auto place = all.begin();
    for (const JobError &each : errors) {
        auto said = std::ranges::find(place, all.end(), each.annotation, &Message::annotation);
        if (said == all.end())
            place = all.insert(place, std::make_shared<const Message>(interpret(each.annotation)));
        else
            std::rotate(place, said, said + 1);
        ++place;
    }
    return all;
}

std::vector<const Execution *> ExplainedRun::jobsOf(int attempt) const
{
    std::vector<const Execution *> jobs;
    jobs.reserve(executions.size());
    for (const Execution &execution : executions) {
        if (execution.isIn(attempt))
            jobs.push_back(&execution);
    }
    return jobs;
}

const Execution *ExplainedRun::find(JobId id) const
{
    for (const auto *list : {&executions, &reports}) {
        if (const auto found =
                std::ranges::find(*list, id, [](const Execution &execution) { return execution.job.id; });
            found != list->end())
            return &*found;
    }
    return nullptr;
}

std::vector<const Execution *> ExplainedRun::results() const
{
    if (executions.empty() || executions.back().job.attempt == 1)
        return jobsOf(1);
    std::vector<const Execution *> found;
    QHash<QString, size_t> places;
    for (const Execution &job : executions) {
        const auto place = places.constFind(job.key());
        if (place == places.cend()) {
            places.insert(job.key(), found.size());
            found.push_back(&job);
        } else if (isDecided(job.outcome) || job.outcome == Outcome::Allowed || !isDecided(found[*place]->outcome)) {
            found[*place] = &job;
        }
    }
    return found;
}

const Execution &ExplainedRun::failureBefore(const Execution &retry) const
{
    return *std::ranges::find_if(executions, [&](const Execution &earlier) {
        return isFailure(earlier.outcome) && earlier.key() == retry.key();
    });
}

ExplainedRun explain(Run run, Interpreters &interpreters, std::shared_ptr<const JobLayout> layout,
                     std::span<const Run> laterRuns)
{
    std::vector<Job> jobs = std::exchange(run.jobs, {});
    std::vector<Job> reports;
    std::ranges::copy_if(jobs, std::back_inserter(reports), &Job::isReport);
    std::erase_if(jobs, std::mem_fn(&Job::isReport));
    ExplainedRun explained{.run = std::move(run), .layout = std::move(layout)};
    explained.reports = withoutCopies(std::move(reports), explained.run, interpreters.messages);
    explained.executions = withoutCopies(std::move(jobs), explained.run, interpreters.messages);

    for (Execution &job : explained.executions) {
        if (QString brief = explained.layout->shortName(job.job.name); brief != job.job.name)
            job.shortName = std::move(brief);
    }

    explained.shownAttempt = explained.run.attempt;
    if (explained.run.fetchState == FetchState::JobsDue || explained.run.fetchState == FetchState::Gone) {
        if (!explained.executions.empty())
            explained.shownAttempt =
                std::ranges::max_element(explained.executions, {}, &Execution::lastAttempt)->lastAttempt;
    }
    findCauses(explained, laterRuns);
    leaveOutStageWaits(explained);
    leaveOutNeedsWaits(explained);
    findErrors(explained, interpreters);
    explained.reportAuthors = authorsOfReports(explained);
    addReportedTests(explained);
    markAllowedFailures(explained);
    markGates(explained);
    markRetries(explained);
    linkFailFastVictims(explained);
    settleOutcomes(explained);
    explained.duration = durationOf(explained);

    return explained;
}

} // namespace runboard
