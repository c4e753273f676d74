#include "models/topics/jobs/runtext.h"

#include "models/topics/jobs/verdicttext.h"

namespace runboard {

namespace {

struct CauseWords
{
    const char *name;
    const char *alone;
    const char *withCulprit;
};

// In the order of the enum.
constexpr std::array<CauseWords, allCauses.size()> causeWords{{
    {QT_TRANSLATE_NOOP("Runboard", "Superseded"), QT_TRANSLATE_NOOP("Runboard", "Superseded by a newer run"),
     QT_TRANSLATE_NOOP("Runboard", "Superseded by a newer run (%1)")},
    {QT_TRANSLATE_NOOP("Runboard", "Fail-fast"),
     QT_TRANSLATE_NOOP("Runboard", "Stopped by fail-fast after another job failed"),
     QT_TRANSLATE_NOOP("Runboard", "Stopped by fail-fast after ‘%1’ failed")},
    {QT_TRANSLATE_NOOP("Runboard", "By hand"), QT_TRANSLATE_NOOP("Runboard", "Cancelled by hand"),
     QT_TRANSLATE_NOOP("Runboard", "Cancelled by @%1")},
    {QT_TRANSLATE_NOOP("Runboard", "Timeout"), QT_TRANSLATE_NOOP("Runboard", "Ran past its time limit"),
     QT_TRANSLATE_NOOP("Runboard", "The step ‘%1’ ran past its time limit")},
    {QT_TRANSLATE_NOOP("Runboard", "Runner lost"), QT_TRANSLATE_NOOP("Runboard", "The runner was lost"),
     QT_TRANSLATE_NOOP("Runboard", "The runner ‘%1’ was lost")},
    {QT_TRANSLATE_NOOP("Runboard", "Unknown"), QT_TRANSLATE_NOOP("Runboard", "Cancelled; the cause is unknown"),
     QT_TRANSLATE_NOOP("Runboard", "Cancelled over ‘%1’")},
}};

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
        return waiting > 0 ? Tr::tr("%n jobs had not started.", nullptr, waiting) : QString();
    const QString time =
        lost < 1min ? durationText(lost) : Tr::tr("%Ln runner-minutes", nullptr, int((lost + 30s) / 1min));
    if (waiting == 0)
        return Tr::tr("%n jobs were stopped after %1.", nullptr, started).arg(time);
    return Tr::tr("%n jobs were stopped after %1; %2 had not started.", nullptr, started)
        .arg(time, numberText(waiting));
}

QString stopHeadline(const RunSummary &run)
{
    const Stoppage most = run.stoppages.empty() ? Stoppage() : run.stoppages.front();
    if (most.cause != Cause::Superseded)
        return causeSentence(most.cause, most.by.size() == 1 ? most.by.first() : QString()) + u'.';
    return run.isOfPullRequest ? Tr::tr("Superseded by a newer run of this pull request.")
                               : Tr::tr("Superseded by a newer run.");
}

Summary withoutJobs(const RunSummary &run)
{
    if (!run.hasAllJobs)
        return {outcomeText(run.outcome) + u'.'};
    if (!run.isLatestAttempt)
        return {Tr::tr("This attempt ran no jobs."), Tr::tr("It waited for approval, or was stopped before it began.")};
    switch (run.outcome) {
    case Outcome::Failed:
        return {Tr::tr("Failed before any job started."),
                Tr::tr("The workflow file is probably invalid; the reason is shown only in the browser.")};
    case Outcome::Cancelled:
        return {Tr::tr("Cancelled before any job started; the cause is unknown.")};
    case Outcome::Waiting:
        return {Tr::tr("Waiting for someone to approve it.")};
    default:
        return {Tr::tr("%1, with no jobs.").arg(outcomeText(run.outcome))};
    }
}

Summary withFailures(const RunSummary &run)
{
    QStringList headline;
    if (run.failed.size() == 1)
        headline.append(Tr::tr("%1 failed.").arg(run.failed.first()));
    else if (!run.failed.isEmpty())
        headline.append(Tr::tr("%1 of %n jobs failed.", nullptr, run.jobs).arg(numberText(run.failed.size())));
    if (!run.timedOut.isEmpty())
        headline.append(run.timedOut.size() == 1 ? Tr::tr("%1 timed out.").arg(run.timedOut.first())
                                                 : Tr::tr("%n jobs timed out.", nullptr, int(run.timedOut.size())));
    if (run.verdict.hasPattern())
        headline = {verdictSentence(run.verdict) + u'.'};

    QStringList detail{verdictRemainder(run.verdict)};
    if (!run.stoppages.empty()) {
        const Stoppage &most = run.stoppages.front();
        detail.append(most.cause == Cause::FailFast
                          ? Tr::tr("Fail-fast stopped %n others.", nullptr, most.jobs)
                          : Tr::tr("%n others were cancelled.", nullptr, run.count(Outcome::Cancelled)));
    }
    if (run.failed.isEmpty() && run.timedOut.size() == 1 && run.timeLimit)
        detail.append(Tr::tr("It was stopped after %1.").arg(durationText(*run.timeLimit)));
    return {sentences(headline), sentences(detail << errorSentence(run.errors))};
}

Summary passedSummary(const RunSummary &run)
{
    const int passed = run.count(Outcome::Passed);
    const int skipped = run.count(Outcome::Skipped);
    QString headline = Tr::tr("All %n jobs passed.", nullptr, passed);
    if (!run.allowed.isEmpty())
        headline = Tr::tr("Passed; %1 failed, but were allowed to.", nullptr, int(run.allowed.size()))
                       .arg(listOf(run.allowed, 2));
    else if (passed < run.jobs)
        headline = Tr::tr("%n jobs passed.", nullptr, passed);
    return {headline,
            sentences(
                {run.retried.isEmpty() ? QString() : Tr::tr("%1 passed only on a re-run.").arg(listOf(run.retried, 2)),
                 skipped == 0 ? QString() : Tr::tr("%n were skipped.", nullptr, skipped)})};
}

Summary withJobs(const RunSummary &run)
{
    if (isUnderway(run.outcome)) {
        return {
            Tr::tr("%1: %2 of %n jobs done.", nullptr, run.jobs).arg(outcomeText(run.outcome), numberText(run.done)),
            run.hasFailure() ? withFailures(run).text() : Tr::tr("Nothing has failed so far.")};
    }
    if (run.hasFailure())
        return withFailures(run);
    switch (run.outcome) {
    case Outcome::Passed:
        return passedSummary(run);
    case Outcome::Cancelled:
        return {Tr::tr("%1 Nothing failed.").arg(stopHeadline(run)), lossSentence(run.stoppages)};
    case Outcome::Waiting:
        return {Tr::tr("Waiting for someone to approve it."), listOf(run.waiting, 2)};
    case Outcome::Unknown:
        return {Tr::tr("The result is unknown."),
                run.unknownWord.isEmpty() ? QString() : Tr::tr("The service calls it “%1”.").arg(run.unknownWord)};
    case Outcome::Unstable:
        return {Tr::tr("Unstable: tests failed, though no job did.")};
    case Outcome::Failed:
        return {Tr::tr("Failed, though no job did."), Tr::tr("The reason is shown only in the browser.")};
    default:
        return {outcomeText(run.outcome) + u'.'};
    }
}

} // namespace

QString causeText(Cause cause)
{
    return Tr::tr(causeWords.at(size_t(cause)).name);
}

QString causeSentence(Cause cause, const QString &by)
{
    const CauseWords &words = causeWords.at(size_t(cause));
    return by.isEmpty() ? Tr::tr(words.alone) : Tr::tr(words.withCulprit).arg(by);
}

Summary summaryText(const RunSummary &summary)
{
    const Summary words = summary.jobs == 0 ? withoutJobs(summary) : withJobs(summary);
    return {printable(words.headline), printable(words.detail)};
}

Summary summaryText(const ExplainedRun &run)
{
    return summaryText(summarize(run, run.run.attempt));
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
    return Tr::tr("%1 in “%2” after %3").arg(outcome, printable(shortened(step->name, 48)), time);
}

QString stopSentence(const ExplainedRun &run, const Execution &job)
{
    return printable(causeSentence(job.cancellation->cause, culpritOf(run, job)));
}

QString errorSentence(const SharedErrors &errors)
{
    if (!errors.first)
        return {};
    if (errors.first->isGuess)
        return Tr::tr("No known error is in the log.");
    QString line = shortened(errors.first->headline(), 160);
    if (errors.distinct > 1)
        return Tr::tr("%n different errors, the first: %1", nullptr, errors.distinct).arg(line);
    if (errors.explained < errors.failed)
        return Tr::tr("%n of them say: %1", nullptr, errors.explained).arg(line);
    return errors.failed > 1 ? Tr::tr("All with one error: %1").arg(line) : line;
}

QString missingParts(const ExplainedRun &run)
{
    return missingParts(run.run.fetchState, !run.executions.empty());
}

QString missingParts(FetchState fetchState, bool hasJobs)
{
    switch (fetchState) {
    case FetchState::JobsDue:
        return !hasJobs ? Tr::tr("Its jobs have not been fetched yet.")
                        : Tr::tr("Its jobs have not been fetched since it last changed.");
    case FetchState::AnnotationsDue:
        return Tr::tr("Some annotations have not been fetched yet.");
    case FetchState::AnnotationsRefused:
        return Tr::tr("The token may not read its annotations.");
    case FetchState::Gone:
        return Tr::tr("The server deleted it before all of it was fetched.");
    case FetchState::Complete:
        break;
    }
    return {};
}

QString obstacleText(Obstacle obstacle, const Project &project)
{
    switch (obstacle) {
    case Obstacle::Sample:
        return Tr::tr("The sample has no server.");
    case Obstacle::NotOffered:
        return Tr::tr("This service does not offer it.");
    case Obstacle::Archived:
        return Tr::tr("The repository is archived.");
    case Obstacle::NoToken:
        return Tr::tr("This needs a token.");
    case Obstacle::ReadOnly:
        return Tr::tr("You have no write access to the repository.");
    case Obstacle::Deleted:
        return Tr::tr("The server has deleted this run.");
    case Obstacle::Ended:
        return Tr::tr("The run has ended.");
    case Obstacle::NotEnded:
        return Tr::tr("The run has not ended yet.");
    case Obstacle::TooOld:
        return Tr::tr("A run can be re-run for %n days only.", nullptr, int(project.abilities.rerunnableFor->count()));
    case Obstacle::NothingFailed:
        break;
    }
    return Tr::tr("No job failed.");
}

QString jobSetName(const JobSet &set)
{
    return set.matrix ? set.matrix->title : Tr::tr("Other jobs");
}

} // namespace runboard
