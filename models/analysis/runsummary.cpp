#include "models/analysis/runsummary.h"

#include "models/analysis/cancellations.h"

#include "models/analysis/verdict.h"
#include "models/domain/text.h"

#include <set>

namespace runboard {
namespace {

using Jobs = std::vector<const Execution *>;

Jobs jobsThat(const Jobs &jobs, Outcome outcome)
{
    Jobs matching;
    std::ranges::copy_if(jobs, std::back_inserter(matching),
                         [&](const Execution *job) { return job->outcome == outcome; });
    return matching;
}

QString namesOf(const Jobs &jobs)
{
    QStringList names;
    for (const Execution *job : jobs)
        names.append(job->label());
    return listOf(names, 2);
}

QString joined(QStringList sentences)
{
    sentences.removeAll(QString());
    return sentences.join(u' ');
}

QString lossSentence(const std::vector<Stoppage> &stoppages)
{
    int started = 0;
    int waiting = 0;
    Seconds lost{};
    for (const Stoppage &stoppage : stoppages) {
        started += stoppage.jobs - stoppage.neverStarted;
        waiting += stoppage.neverStarted;
        lost += stoppage.timeLost;
    }
    if (started == 0)
        return waiting > 0 ? Tr::tr("%n job(s) had not started.", nullptr, waiting) : QString();
    const QString time =
        lost < 1min ? durationText(lost) : Tr::tr("%Ln runner-minute(s)", nullptr, int((lost + 30s) / 1min));
    if (waiting == 0)
        return Tr::tr("%n {job was|jobs were} stopped after %1.", nullptr, started).arg(time);
    return Tr::tr("%n {job was|jobs were} stopped after %1; %2 had not started.", nullptr, started)
        .arg(time, numberText(waiting));
}

QString stopHeadline(const ExplainedRun &run, const Stoppage &stoppage)
{
    if (stoppage.cause != Cause::Superseded)
        return causeSentence(stoppage.cause, stoppage.by.size() == 1 ? stoppage.by.first() : QString()) + u'.';
    return run.run.trigger == Trigger::PullRequest ? Tr::tr("Superseded by a newer run of this pull request.")
                                                   : Tr::tr("Superseded by a newer run.");
}

Summary withoutJobs(const ExplainedRun &run, int attempt)
{
    const Outcome outcome = attemptOutcome(run, attempt);
    if (!run.hasAllJobs())
        return {outcomeText(outcome) + u'.'};
    if (attempt < run.run.attempt)
        return {Tr::tr("This attempt ran no jobs."), Tr::tr("It waited for approval, or was stopped before it began.")};
    switch (outcome) {
    case Outcome::Failed:
        return {Tr::tr("Failed before any job started."),
                Tr::tr("The workflow file is probably invalid; the reason is shown only in the browser.")};
    case Outcome::Cancelled:
        return {Tr::tr("Cancelled before any job started; the cause is unknown.")};
    case Outcome::Waiting:
        return {Tr::tr("Waiting for someone to approve it.")};
    default:
        return {Tr::tr("%1, with no jobs.").arg(outcomeText(outcome))};
    }
}

Summary withFailures(const ExplainedRun &run, const Jobs &jobs)
{
    Jobs failed = jobsThat(jobs, Outcome::Failed);
    std::ranges::copy(jobsThat(jobs, Outcome::Unstable), std::back_inserter(failed));
    const Jobs timedOut = jobsThat(jobs, Outcome::TimedOut);
    QStringList headline;
    if (failed.size() == 1)
        headline.append(Tr::tr("%1 failed.").arg(namesOf(failed)));
    else if (!failed.empty())
        headline.append(
            Tr::tr("%1 of %n job(s) failed.", nullptr, int(jobs.size())).arg(numberText(std::ssize(failed))));
    if (!timedOut.empty())
        headline.append(timedOut.size() == 1 ? Tr::tr("%1 timed out.").arg(namesOf(timedOut))
                                             : Tr::tr("%n job(s) timed out.", nullptr, int(timedOut.size())));

    std::vector<JobResult> results;
    for (const Execution *job : jobs)
        results.push_back({job->job.name, job->outcome});
    const Verdict verdict = verdictOn(results, *run.layout);
    if (!verdict.sentence().isEmpty())
        headline = {verdict.sentence() + u'.'};

    QStringList detail{verdict.remainder()};
    if (const std::vector<Stoppage> stoppages = stoppagesIn(run, jobsThat(jobs, Outcome::Cancelled));
        !stoppages.empty()) {
        const Stoppage &most = stoppages.front();
        detail.append(most.cause == Cause::FailFast ? Tr::tr("Fail-fast stopped %n other(s).", nullptr, most.jobs)
                                                    : Tr::tr("%n {other was|others were} cancelled.", nullptr,
                                                             int(jobsThat(jobs, Outcome::Cancelled).size())));
    }
    if (failed.empty() && timedOut.size() == 1 && timedOut.front()->runnerTime)
        detail.append(Tr::tr("It was stopped after %1.").arg(durationText(*timedOut.front()->runnerTime)));
    detail.append(errorSentence(failed));
    return {joined(headline), joined(detail)};
}

Summary passedSummary(const Jobs &jobs)
{
    const Jobs passed = jobsThat(jobs, Outcome::Passed);
    const Jobs allowed = jobsThat(jobs, Outcome::Allowed);
    const Jobs skipped = jobsThat(jobs, Outcome::Skipped);
    Jobs retried;
    std::ranges::copy_if(jobs, std::back_inserter(retried), [](const Execution *job) { return job->passedOnRetry; });

    QString headline = Tr::tr("{The one job|All %n jobs} passed.", nullptr, int(passed.size()));
    if (!allowed.empty())
        headline =
            Tr::tr("Passed; %1 failed, but {was|were} allowed to.", nullptr, int(allowed.size())).arg(namesOf(allowed));
    else if (passed.size() < jobs.size())
        headline = Tr::tr("%n job(s) passed.", nullptr, int(passed.size()));
    return {headline,
            joined({retried.empty() ? QString() : Tr::tr("%1 passed only on a re-run.").arg(namesOf(retried)),
                    skipped.empty() ? QString() : Tr::tr("%n {was|were} skipped.", nullptr, int(skipped.size()))})};
}

Summary summaryOfJobs(const ExplainedRun &run, const Jobs &jobs, Outcome outcome)
{
    const bool hasFailure = std::ranges::any_of(jobs, [](const Execution *job) { return isFailure(job->outcome); });
    if (isUnderway(outcome)) {
        const auto done = std::ranges::count_if(jobs, [](const Execution *job) { return job->job.isOver(); });
        return {
            Tr::tr("%1: %2 of %n job(s) done.", nullptr, int(jobs.size())).arg(outcomeText(outcome), numberText(done)),
            hasFailure ? withFailures(run, jobs).text() : Tr::tr("Nothing has failed so far.")};
    }
    if (hasFailure)
        return withFailures(run, jobs);

    switch (outcome) {
    case Outcome::Passed:
        return passedSummary(jobs);
    case Outcome::Cancelled: {
        const std::vector<Stoppage> stoppages = stoppagesIn(run, jobs);
        return {Tr::tr("%1 Nothing failed.").arg(stopHeadline(run, stoppages.empty() ? Stoppage() : stoppages.front())),
                lossSentence(stoppages)};
    }
    case Outcome::Waiting:
        return {Tr::tr("Waiting for someone to approve it."), namesOf(jobsThat(jobs, Outcome::Waiting))};
    case Outcome::Unknown:
        return {Tr::tr("The result is unknown."),
                run.run.live ? QString() : Tr::tr("The service calls it “%1”.").arg(run.run.status.raw)};
    case Outcome::Unstable:
        return {Tr::tr("Unstable: tests failed, though no job did.")};
    case Outcome::Failed:
        return {Tr::tr("Failed, though no job did."), Tr::tr("The reason is shown only in the browser.")};
    default:
        return {outcomeText(outcome) + u'.'};
    }
}

} // namespace

Outcome attemptOutcome(const ExplainedRun &run, int attempt)
{
    if (attempt >= run.run.attempt)
        return run.outcome;
    Outcome worst = Outcome::Skipped;
    for (const Execution *job : run.jobsOf(attempt))
        worst = std::min(worst, job->outcome);
    return worst;
}

Summary summarize(const ExplainedRun &run, int attempt)
{
    const Jobs jobs = run.jobsOf(attempt);
    const bool stale = attempt == run.run.attempt && !run.hasAllJobs() && !run.run.live;
    const Summary summary =
        jobs.empty() || stale ? withoutJobs(run, attempt) : summaryOfJobs(run, jobs, attemptOutcome(run, attempt));
    return {printable(summary.headline), printable(summary.detail)};
}

QString jobSentence(const Execution &job)
{
    QString outcome = job.passedOnRetry ? Tr::tr("Passed on a re-run") : outcomeText(job.outcome);

    if (job.outcome == Outcome::Cancelled && !job.job.hadRunner)
        return Tr::tr("Cancelled before it got a runner");
    if (!job.runnerTime)
        return outcome;
    const QString time = durationText(*job.runnerTime);
    const auto step =
        std::ranges::find_if(job.job.steps, [](const Step &each) { return each.status.outcome <= Outcome::Cancelled; });
    if (job.outcome == Outcome::Passed || step == job.job.steps.end())
        return Tr::tr("%1 after %2").arg(outcome, time);
    return Tr::tr("%1 in “%2” after %3").arg(outcome, printable(step->name), time);
}

QString missingParts(const ExplainedRun &run)
{
    switch (run.run.details) {
    case Details::JobsDue:
        return run.executions.empty() ? Tr::tr("Its jobs have not been fetched yet.")
                                      : Tr::tr("Its jobs have not been fetched since it last changed.");
    case Details::AnnotationsDue:
        return Tr::tr("Some annotations have not been fetched yet.");
    case Details::AnnotationsRefused:
        return Tr::tr("The token may not read its annotations.");
    case Details::Gone:
        return Tr::tr("The server deleted it before all of it was fetched.");
    case Details::Complete:
        break;
    }
    return {};
}

QString errorSentence(const Jobs &failed)
{
    std::set<QString> errors;
    const Message *first = nullptr;
    int explained = 0;
    for (const Execution *job : failed) {
        if (const Message *error = job->error()) {
            errors.insert(error->key);
            first = first ? first : error;
            ++explained;
        }
    }
    if (!first)
        return {};
    QString line = shortened(first->headline(), 160);
    if (errors.size() > 1)
        return Tr::tr("%n different error(s), the first: %1", nullptr, int(errors.size())).arg(line);
    if (explained < std::ssize(failed))
        return Tr::tr("%n of them {says|say}: %1", nullptr, explained).arg(line);
    return failed.size() > 1 ? Tr::tr("All with one error: %1").arg(line) : line;
}

QString stopSentence(const ExplainedRun &run, const Execution &job)
{
    return printable(
        causeSentence(job.cancellation->cause, job.culprit ? run.find(*job.culprit)->label() : job.cancellation->by));
}

} // namespace runboard
