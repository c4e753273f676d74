#include "models/analysis/judge/latestresults.h"

#include "models/analysis/matrix/jobname.h"

#include <ranges>
#include <set>

namespace runboard {

namespace {

/// Under a computed matrix a run has only the jobs that its commit touched, so one absence says nothing.
constexpr Days computedJobLapsesAfter(14);
constexpr Days returnsRememberedFor(28);

/// A run that was stopped, or is under way, may lack jobs that the workflow has.
bool listsAllJobs(const ExplainedRun &run)
{
    return run.hasAllJobs() && !run.executions.empty()
        && (isDecided(run.outcome) || (run.outcome == Outcome::Waiting && !run.run.live));
}

/// A build with no stages is listed as one job. It stands for the whole run, whatever started that.
bool isWholeRun(const Execution &job)
{
    return job.job.id == JobId();
}

bool mayBeATimeout(JobRef ref)
{
    const Execution &job = *ref.job;
    return job.outcome == Outcome::Cancelled && job.job.hadRunner
        && ref.run->run.fetchState == FetchState::AnnotationsDue && job.job.lacksAnnotations()
        && job.cancellation->cause == Cause::Unknown;
}

/// Whether a failure may have been allowed all along: its run was not red, or was red for a job that `later` does not
/// tolerate.
bool mayHaveBeenAllowed(JobRef failure, const std::vector<const Execution *> &later)
{
    QSet<QString> tolerated;
    for (const Execution *job : later) {
        if (job->outcome == Outcome::Allowed)
            tolerated.insert(job->key());
    }
    return !isFailure(failure.run->outcome) || std::ranges::any_of(failure.run->results(), [&](const Execution *job) {
        return isFailure(job->outcome) && !tolerated.contains(job->key());
    });
}

/// The workflow's file, as it was for this run, no longer has the job.
bool hasRemoved(const ExplainedRun &run, const Execution &job)
{
    const auto isDeclared = [&](const Execution &each) { return run.layout->declaration(each.job.name) != nullptr; };
    return run.layout->definition() && std::ranges::all_of(run.executions, isDeclared)
        && !run.layout->definition()->match(job.job.name);
}

bool comesBefore(JobRef left, JobRef right)
{
    return std::tuple(left.run->run.created, left.run->run.number, left.job)
        < std::tuple(right.run->run.created, right.run->run.number, right.job);
}

} // namespace

void LatestResults::History::add(JobRef result, bool passed)
{
    if (passed) {
        if (isBroken())
            streak->fix = result;
        lastPass = result.run;
        return;
    }
    if (!isBroken())
        streak = Streak{lastPass, result.run};
    streak->latest = result;
    ++streak->failures;
}

LatestResults::LatestResults(const BranchHistory &branchHistory)
    : m_branchHistory(branchHistory)
{
    for (const ExplainedRunPtr &run : branchHistory.runs)
        add(*run);
    // GitHub reports an invalid file as a failed push, even if no push starts that workflow.
    const auto hasStartedSince = [this](const Run &other) {
        return other.created > m_workflow.streak->latest.run->run.created
            && (other.status.outcome == Outcome::Passed || other.status.outcome == Outcome::Skipped);
    };
    if (const Streak *streak = brokenWorkflow(); streak && streak->latest.run->hasAllJobs()
        && streak->latest.run->executions.empty() && std::ranges::any_of(branchHistory.otherRuns, hasStartedSince))
        m_workflow.streak.reset();
}

void LatestResults::add(const ExplainedRun &run)
{
    EventHistory &event = m_events.try_emplace(run.run.event, EventHistory{std::ssize(m_events)}).first->second;
    if (!run.run.live)
        event.lastEnded = &run;
    // Stored jobs say nothing about a pass that came after them.
    if (!run.hasAllJobs() && run.outcome == Outcome::Passed)
        return addUnreadPass(run);

    const std::vector<const Execution *> jobs = run.results();
    const bool hasFailedJob = addJobs(run, jobs);
    addToWorkflow(run, hasFailedJob);
    if (!listsAllJobs(run))
        return;
    event.lastWhole = &run;
    if (!hasFailedJob)
        noteReturns(run, jobs, event);
    removeLapsedFailures(run, jobs, hasFailedJob);
}

void LatestResults::addUnreadPass(const ExplainedRun &run)
{
    m_hasResult = true;
    m_workflow.add({&run}, true);
    m_lastUnreadPass = &run;
    for (auto &[key, history] : m_jobs) {
        // It may have skipped a broken job, so it ends that streak only once the job gives a result again.
        if (!history.isBroken())
            history.lastPass = &run;
        else if (!history.unreadPass && history.failingIn.contains(run.run.event))
            history.unreadPass = &run;
    }
}

bool LatestResults::addJobs(const ExplainedRun &run, const std::vector<const Execution *> &jobs)
{
    std::vector<std::pair<JobHistory *, JobRef>> toleratedBefore;
    bool hasFailedJob = false;
    for (const Execution *job : jobs) {
        const size_t known = m_jobs.size();
        JobHistory &history = m_jobs[job->key()];
        if (m_jobs.size() > known)
            history.lastPass = m_lastUnreadPass;
        const JobRef ref = history.listed = {&run, job};
        history.isCutOff = false;

        if (job->outcome == Outcome::Allowed) {
            history.toleratedIn = run.run.event;
        } else if (isFailure(job->outcome) && history.toleratedIn == run.run.event) {
            toleratedBefore.emplace_back(&history, ref);
        } else if (isDecided(job->outcome)) {
            addResult(history, ref);
            hasFailedJob = hasFailedJob || isFailure(job->outcome);
        } else if (job->job.status.outcome == Outcome::Unknown || mayBeATimeout(ref)) {
            history.unsure = ref;
        }
    }
    // Only a run that passes shows that a failure was allowed. These still are, unless nothing else made the run red.
    if (hasFailedJob || !isFailure(run.outcome))
        return hasFailedJob;
    for (const auto &[history, ref] : toleratedBefore)
        addResult(*history, ref);
    return !toleratedBefore.empty();
}

void LatestResults::addResult(JobHistory &history, JobRef result)
{
    const Run &run = result.run->run;
    const bool passed = result.job->outcome == Outcome::Passed;
    if (const ExplainedRun *pass = std::exchange(history.unreadPass, nullptr))
        history.add({pass}, true);
    history.add(result, passed);
    history.lastResult = result.run;
    history.unsure = {};
    if (passed || history.toleratedIn == run.event)
        history.toleratedIn.reset();
    m_hasResult = true;

    if (passed && !history.failingIn.empty()) {
        history.failingIn.clear();
        m_broken.erase(result.job->key());
    } else if (!passed) {
        // Nothing starts a manual run again, so it must not keep alive a job that the regular events have dropped.
        const bool isManual = run.trigger == Trigger::Manual;
        if (history.failsOnlyManually && !isManual)
            history.failingIn.clear();
        if (history.failingIn.empty())
            history.failsOnlyManually = isManual;
        if (history.failsOnlyManually == isManual)
            history.failingIn[run.event] = run.created;

        m_broken[result.job->key()] = &history;
    }
}

void LatestResults::addToWorkflow(const ExplainedRun &run, bool hasFailedJob)
{
    const Streak *streak = brokenWorkflow();
    const bool neverStarted = streak && streak->latest.run->hasAllJobs() && streak->latest.run->executions.empty();
    const bool waitsAfterPassing = run.outcome == Outcome::Waiting && listsAllJobs(run)
        && std::ranges::count(run.executions, Outcome::Passed, &Execution::outcome) > 0;
    if (!hasFailedJob && (isDecided(run.outcome) || waitsAfterPassing)) {
        m_workflow.add({&run}, !isFailure(run.outcome));
        // A pass in which every job was skipped has tested nothing.
        m_hasResult = m_hasResult || isFailure(run.outcome) || run.executions.empty();
    } else if (streak && ((hasFailedJob && isFailure(run.outcome)) || (neverStarted && !run.executions.empty()))) {
        m_workflow.streak.reset();
    }
}

void LatestResults::noteReturns(const ExplainedRun &run, const std::vector<const Execution *> &jobs,
                                EventHistory &event)
{
    ++event.cleanRuns;
    for (const Execution *job : jobs) {
        auto &lastCleanRun = m_jobs[job->key()].lastCleanRun;
        while (lastCleanRun.size() <= event.index)
            lastCleanRun.append(0);
        if (const int last = std::exchange(lastCleanRun[event.index], event.cleanRuns);
            last > 0 && last + 1 < event.cleanRuns)
            event.lastReturn = run.run.created;
    }
}

void LatestResults::removeLapsedFailures(const ExplainedRun &run, const std::vector<const Execution *> &jobs,
                                         bool hasFailedJob)
{
    if (m_broken.empty())
        return;
    std::vector<const Execution *> skipped = jobs;
    std::erase_if(skipped, [](const Execution *job) { return job->outcome != Outcome::Skipped; });
    const bool failed = hasFailedJob || isFailure(run.outcome);

    const auto hasLapsed = [&](JobHistory &history) {
        const JobRef failure = history.streak->latest;
        const auto own = isWholeRun(*failure.job) ? history.failingIn.begin() : history.failingIn.find(run.run.event);
        if (own == history.failingIn.end())
            return history.failsOnlyManually && history.listed.run != &run && hasRemoved(run, *failure.job);
        const bool isListed = history.listed.run == &run;
        const bool isTolerated = isListed && history.listed.job->outcome == Outcome::Allowed;
        const auto standsForIt = [&](const Execution *job) { return standsFor(job->job.name, failure.job->job.name); };
        if (isListed ? !isTolerated : std::ranges::any_of(skipped, standsForIt)) {
            own->second = run.run.created;
            return false;
        }
        const bool needsTime = isTolerated ? !mayHaveBeenAllowed(failure, jobs) : isComputed(failure);
        if (needsTime && run.run.created - own->second < computedJobLapsesAfter)
            return false;
        if (failed && !isTolerated) {
            history.isCutOff = history.failingIn.size() == 1;
            return false;
        }
        history.failingIn.erase(own);
        return history.failingIn.empty();
    };
    std::erase_if(m_broken, [&](const auto &entry) {
        JobHistory &history = *entry.second;
        if (!hasLapsed(history))
            return false;
        history.streak.reset();
        history.failingIn.clear();
        history.unreadPass = nullptr;
        return true;
    });
}

bool LatestResults::isComputed(JobRef job) const
{
    if (const DeclaredJob *declared = job.run->layout->declaration(job.job->job.name))
        return declared->isOpenEnded;
    const EventHistory &event = m_events.at(job.run->run.event);
    return !isWholeRun(*job.job) && event.lastReturn > job.run->run.created - returnsRememberedFor;
}

bool LatestResults::awaitsUnreadPass(const JobHistory &history) const
{
    const ExplainedRun *last = history.unreadPass ? m_events.at(history.unreadPass->run.event).lastEnded : nullptr;
    return last && last->outcome == Outcome::Passed && last->run.fetchState == FetchState::JobsDue;
}

bool LatestResults::isStillListed(const JobHistory &history) const
{
    const ExplainedRun *whole = m_events.at(history.listed.run->run.event).lastWhole;
    return !whole || whole->run.created <= history.listed.run->run.created;
}

std::vector<const Streak *> LatestResults::brokenJobs() const
{
    std::vector<const Streak *> listed;
    std::vector<const Streak *> cutOff;
    for (const auto &[key, history] : m_broken) {
        if (!awaitsUnreadPass(*history))
            (history->isCutOff ? cutOff : listed).push_back(&*history->streak);
    }
    // One that was cut off was more likely renamed or removed, but nothing may call the branch green before that shows.
    std::vector<const Streak *> &standing = listed.empty() && !brokenWorkflow() ? cutOff : listed;
    std::ranges::sort(standing, comesBefore, &Streak::latest);
    return std::move(standing);
}

std::vector<const Streak *> LatestResults::fixes() const
{
    std::map<QString, const Streak *> byName;
    for (const auto &[key, history] : m_jobs) {
        if (history.streak && !history.isBroken())
            byName.emplace(key, &*history.streak);
    }
    std::vector<const Streak *> streaks;
    std::ranges::copy(std::views::values(byName), std::back_inserter(streaks));
    if (m_broken.empty() && m_workflow.streak && !m_workflow.isBroken())
        streaks.push_back(&*m_workflow.streak);
    return streaks;
}

std::vector<std::pair<QString, Outcome>> LatestResults::outcomes() const
{
    std::vector<const JobHistory *> present;
    for (const auto &[key, history] : m_jobs) {
        if (history.isBroken() ? !history.isCutOff : isStillListed(history))
            present.push_back(&history);
    }
    std::ranges::sort(present, comesBefore, &JobHistory::listed);
    std::vector<std::pair<QString, Outcome>> outcomes;
    for (const JobHistory *history : present) {
        const Execution &job = *history->listed.job;
        const bool counts = history->lastPass && job.outcome != Outcome::Gated && job.outcome != Outcome::Allowed
            && !isFailure(job.outcome);
        outcomes.emplace_back(job.job.name,
                              history->isBroken() ? Outcome::Failed
                                  : counts        ? Outcome::Passed
                                                  : Outcome::Skipped);
    }
    return outcomes;
}

Time LatestResults::settledUntil(const EventHistory &event) const
{
    if (!event.lastWhole)
        return Time::min();
    const Time listedAt = event.lastWhole->run.created;
    Time until = listedAt;
    for (const Execution *job : event.lastWhole->results()) {
        const ExplainedRun *result = m_jobs.at(job->key()).lastResult;
        until = std::min(until, result ? result->run.created : Time::min());
        if (isComputed({event.lastWhole, job}))
            until = std::min<Time>(until, listedAt - computedJobLapsesAfter);
    }
    return until;
}

std::vector<const ExplainedRun *> LatestResults::unreadRuns() const
{
    std::map<QString, Time> failuresFrom;
    for (const auto &[name, event] : m_events)
        failuresFrom[name] = settledUntil(event);
    std::map<QString, Time> passesFrom;
    for (const auto &[key, history] : m_broken) {
        if (const ExplainedRun *pass = history->unreadPass) {
            Time &from = passesFrom.try_emplace(pass->run.event, Time::max()).first->second;
            from = std::min(from, pass->run.created);
        }
    }
    std::set<const ExplainedRun *> withTimeouts;
    for (const auto &[key, history] : m_jobs) {
        if (history.unsure.job && mayBeATimeout(history.unsure) && isStillListed(history))
            withTimeouts.insert(history.unsure.run);
    }

    std::vector<const ExplainedRun *> unread;
    for (const ExplainedRunPtr &run : std::views::reverse(m_branchHistory.runs)) {
        const auto reaches = [&](const std::map<QString, Time> &from) {
            const auto bound = from.find(run->run.event);
            return bound != from.end() && run->run.created >= bound->second;
        };
        // A re-run can pass by skipping the job that failed.
        const bool passed = run->outcome == Outcome::Passed;
        const bool matters =
            (passed && reaches(passesFrom)) || ((!passed || run->run.attempt > 1) && reaches(failuresFrom));
        // The jobs of a run under way are fetched again with every poll.
        const bool isUnread = run->run.fetchState == FetchState::JobsDue && run->outcome != Outcome::Skipped
            && (!run->run.live || run->executions.empty());
        if ((isUnread && matters) || withTimeouts.contains(run.get()))
            unread.push_back(run.get());
    }
    return unread;
}

bool LatestResults::hasUnknownResult() const
{
    const auto endedUnknown = [](const auto &event) {
        return event.second.lastEnded && event.second.lastEnded->outcome == Outcome::Unknown;
    };
    return std::ranges::any_of(m_events, endedUnknown) || std::ranges::any_of(m_jobs, [this](const auto &job) {
               const JobHistory &history = job.second;
               return history.unsure.job && history.unsure.job->outcome == Outcome::Unknown && isStillListed(history);
           });
}

bool LatestResults::supersedes(const QString &jobKey, const QString &event) const
{
    const auto job = m_jobs.find(jobKey);
    if (job != m_jobs.end() && job->second.lastResult)
        return true;
    const auto own = m_events.find(event);
    if (own == m_events.end() || !own->second.lastWhole)
        return false;
    const ExplainedRun &whole = *own->second.lastWhole;
    const bool hasComputedJobs =
        std::ranges::any_of(whole.executions, [&](const Execution &each) { return isComputed({&whole, &each}); });
    if (hasComputedJobs && whole.run.created - m_branchHistory.runs.front()->run.created < computedJobLapsesAfter)
        return false;
    return std::ranges::none_of(whole.executions, [&](const Execution &each) {
        return each.outcome != Outcome::Allowed && !isDecided(each.outcome)
            && (jobKey.isEmpty() || each.key() == jobKey || standsFor(each.job.name, jobKey));
    });
}

} // namespace runboard
