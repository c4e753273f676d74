#include "models/analysis/pulls/pullchecks.h"

#include "models/analysis/matrix/jobname.h"
#include "models/analysis/runs/symptoms.h"
#include "models/domain/text.h"
#include "models/formats/coverage/coveragewords.h"

#include <set>

namespace runboard {
namespace {

using Blame = PullCheck::Blame;

bool hasReadableError(const Execution &job)
{
    return !readableErrors(job).empty();
}

/// The tests that failed, and the keys of its other errors.
QSet<QString> errorsOf(const Execution &job)
{
    QSet<QString> keys;
    for (const QString &test : job.failedTests)
        keys.insert(testKey(test));
    for (const JobError &error : job.errors) {
        if (&error == job.error() || error.isSeparate || !error.annotation.fromLog || !error.annotation.path.isEmpty())
            keys.insert(symptomOf(error));
    }
    for (const MessagePtr &message : job.messages) {
        if (message->isError() && std::ranges::count(job.errors, message->annotation, &JobError::annotation) == 0)
            keys.insert(message->key);
    }
    return keys;
}

bool failsATestDifferently(const Execution &job, const Execution &base)
{
    return std::ranges::any_of(job.errors, [&](const JobError &own) {
        const auto same = std::ranges::find(base.errors, symptomOf(own), symptomOf);
        return !own.test.isEmpty() && same != base.errors.end() && same->key != own.key;
    });
}

bool hasSkipped(const Execution &listed, const Execution &job)
{
    return listed.outcome == Outcome::Skipped
        && (listed.key() == job.key() || standsFor(listed.job.name, job.job.name));
}

/// The latest result of each job of one workflow and event, given its runs on one commit, newest first. A run that
/// skips a job, as one started by editing a title may, leaves the earlier result.
std::vector<JobRef> resultsOnCommit(const std::vector<const ExplainedRun *> &runs)
{
    std::vector<JobRef> results;
    std::vector<JobRef> skipped;
    for (const ExplainedRun *run : runs) {
        const std::vector<const Execution *> jobs = run->latestJobs();
        const auto hasRun = [](const Execution *job) { return job->outcome != Outcome::Skipped; };
        if (run != runs.back() && results.empty()
            && (jobs.empty() ? run->outcome == Outcome::Skipped : std::ranges::none_of(jobs, hasRun)))
            continue;
        if (results.empty() && skipped.empty()) {
            for (const Execution *job : jobs)
                (hasRun(job) ? results : skipped).push_back({run, job});
            if (jobs.empty() || (isFailure(run->outcome) && std::ranges::none_of(jobs, isFailure, &Execution::outcome)))
                results.push_back({run});
            continue;
        }
        std::erase_if(skipped, [&](JobRef place) {
            const size_t before = results.size();
            for (const Execution *job : jobs) {
                if (hasRun(job) && hasSkipped(*place.job, *job))
                    results.push_back({run, job});
            }
            return results.size() > before;
        });
    }
    results.insert(results.end(), skipped.begin(), skipped.end());
    return results;
}

/// How the base branch stood at one moment, as far as it bears on one failure.
struct BaseState
{
    QSet<QString> errors;
    /// The same job failed with no readable error. With no job, the workflow failed.
    bool failsUnreadably = false;
};

BaseState baseStateAt(JobRef failure, std::span<const ExplainedRunPtr> baseRuns, Time moment)
{
    BaseState state;
    for (const ExplainedRunPtr &base : baseRuns) {
        if (base->run.workflowId != failure.run->run.workflowId || base->run.created > moment || base->run.live)
            continue;
        if (!failure.job && !isDecided(base->outcome))
            continue;
        const auto skipsIt = [&](const Execution *job) { return hasSkipped(*job, *failure.job); };
        if (!failure.job || (base->outcome == Outcome::Passed && std::ranges::none_of(base->latestJobs(), skipsIt))) {
            state.failsUnreadably = isFailure(base->outcome);
            break;
        }
        const Execution *same = nullptr;
        for (const Execution *job : base->latestJobs()) {
            // Under fail-fast another job may have met the error first, and a test may be in another shard.
            if (isFailure(job->outcome) && !failsATestDifferently(*failure.job, *job))
                state.errors += errorsOf(*job);
            if (job->key() == failure.job->key() && isDecided(job->outcome))
                same = job;
        }
        if (same) {
            state.failsUnreadably = isFailure(same->outcome) && !hasReadableError(*same);
            break;
        }
    }
    return state;
}

Blame blameOf(JobRef failure, const PullRequest &pull, const Baseline &baseline)
{
    std::vector<Time> moments{failure.run->run.created};
    if (pull.isOpen())
        moments.push_back(Time::max());
    for (const ExplainedRunPtr &base : baseline.runs) {
        if (base->run.commit == pull.baseCommit || base->run.commit == pull.patch.mergeBase)
            moments.push_back(base->run.created);
    }
    BaseState base;
    for (const Time moment : moments) {
        const BaseState then = baseStateAt(failure, baseline.runs, moment);
        base = {base.errors + then.errors, base.failsUnreadably || then.failsUnreadably};
    }
    if (!failure.job || !hasReadableError(*failure.job)) {
        return base.failsUnreadably                                       ? Blame::Inherited
            : failure.job && baseline.flakes.jobs.contains(failure.key()) ? Blame::Flaky
                                                                          : Blame::New;
    }

    QSet<QString> own = errorsOf(*failure.job);
    for (const JobError &error : failure.job->errors) {
        if (baseline.flakes.errors.contains(error.key))
            own.remove(symptomOf(error));
    }
    return own.isEmpty() ? Blame::Flaky : base.errors.contains(own) ? Blame::Inherited : Blame::New;
}

PullCheck checkOfJob(JobRef ref, const PullRequest &pull, const Baseline &baseline)
{
    const Run &run = ref.run->run;
    const Outcome outcome = ref.job ? ref.job->outcome : ref.run->outcome;
    const JobError *error = ref.job && isFailure(outcome) ? ref.job->error() : nullptr;
    const std::optional<Blame> blame = isFailure(outcome) ? std::optional(blameOf(ref, pull, baseline)) : std::nullopt;
    return {{.kind = Check::Kind::Job,
             .name = ref.job ? ref.job->job.name : run.workflow,
             .status = {{}, outcome},
             .maker = run.workflow,
             .description = error
                 ? (error->annotation.fromLog || !error->test.isEmpty() ? error->headline()
                                                                        : firstLine(error->annotation.message))
                 : QString(),
             .url = run.url,
             .run = run.id},
            blame,
            ref.link(),
            blame > Blame::New && (!ref.job || !hasReadableError(*ref.job)),
            false,
            ref.job ? ref.job->listedAs : JobId(),
            ref.job ? ref.job->shortName : QString()};
}

PullCheck checkAsReported(const Check &check, const PullRequest &pull, const Baseline &baseline)
{
    if (!isFailure(check.status.outcome))
        return {check};
    if (judgesOwnDiff(check))
        return {check, Blame::New};
    const auto failsToo = [&](const Check &other) {
        return other.name == check.name && isFailure(other.status.outcome);
    };
    const bool failsAtTip = pull.isOpen() && baseline.tip && baseline.tip->branch == pull.baseBranch
        && std::ranges::any_of(baseline.tip->checks, failsToo);
    const bool failsOnBase = failsAtTip || pull.inspection.failingOnBase.contains(check.name);
    return {.check = check, .blame = failsOnBase ? Blame::Inherited : Blame::New, .isProbable = failsOnBase};
}

} // namespace

QString blameKey(Blame blame)
{
    return blame == Blame::New ? u"new"_s : blame == Blame::Flaky ? u"flaky"_s : u"inherited"_s;
}

std::vector<PullCheck> checksOf(const PullRequest &pull, std::span<const ExplainedRunPtr> runs,
                                const Baseline &baseline)
{
    std::vector<PullCheck> checks;
    std::vector<std::vector<const ExplainedRun *>> byWorkflowAndEvent;
    std::map<std::pair<QString, QString>, size_t> places;
    std::set<RunId> stored;
    for (const ExplainedRunPtr &run : runs) {
        stored.insert(run->run.id);

        const size_t place = places.try_emplace({run->run.workflowId, run->run.event}, places.size()).first->second;
        byWorkflowAndEvent.resize(places.size());
        byWorkflowAndEvent[place].push_back(run.get());
    }
    for (const auto &own : byWorkflowAndEvent) {
        for (const JobRef result : resultsOnCommit(own))
            checks.push_back(checkOfJob(result, pull, baseline));
    }

    for (const Check &check : pull.inspection.checks) {
        if (pull.isInspected() && !stored.contains(check.run))
            checks.push_back(checkAsReported(check, pull, baseline));
    }
    for (PullCheck &each : checks)
        each.isRequired = pull.inspection.required.contains(each.check.name);
    std::ranges::stable_sort(checks, {}, [](const PullCheck &each) {
        return std::tuple(!each.blame, each.blame, each.outcome(), !each.isRequired);
    });
    return checks;
}

} // namespace runboard
