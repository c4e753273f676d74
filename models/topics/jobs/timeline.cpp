#include "models/topics/jobs/timeline.h"

#include "models/analysis/cost/criticalpath.h"
#include "models/topics/jobs/runtext.h"

namespace runboard {

namespace {

Cell slackCell(bool isOnPath, Seconds slack, std::optional<double> share)
{
    const QString often = share ? Tr::tr("critical in %1 of runs").arg(percentText(*share)) : Tr::tr("critical path");
    if (isOnPath)
        return {.text = often, .tone = Tone::Accent};
    const QString spare = Tr::tr("%1 to spare").arg(roughDurationText(slack));
    return {.text = share >= 0.1 ? often : spare,
            .tone = Tone::Quiet,
            .toolTip = dotted({spare, share ? often : QString()})};
}

QList<Cell> timelineCells(const Cell &name, std::optional<Seconds> duration, const Cell &slack,
                          const std::optional<TimeSpan> &span)
{
    Cell time = Cell::duration(duration);
    time.tone = Tone::Quiet;
    Cell bar{.value = qint64(span ? span->started.count() : -1), .span = span};
    if (span)
        bar.toolTip = Tr::tr("Queued for %1, ran for %2")
                          .arg(durationText(span->started - span->queued), durationText(span->ended - span->started));
    return {name, time, slack, bar};
}

QString pathNoteOf(const RunTiming &timing)
{
    if (timing.path().empty())
        return {};
    Seconds queued{};
    for (const RunTiming::Leg &leg : timing.path())
        queued += leg.queue;
    return (timing.isInferred() ? Tr::tr("Critical path in bold, inferred: %1 of it queued")
                                : Tr::tr("Critical path in bold: %1 of it queued"))
        .arg(roughDurationText(queued));
}

/// Counts times from the start of an attempt.
struct AttemptClock
{
    Time origin;
    /// Of what has not ended.
    Time openEnd;

    TimeSpan spanOf(Time queued, Time started, std::optional<Time> ended, Tone tone) const
    {
        const Seconds end = std::max(0s, ended.value_or(openEnd) - origin);
        return {std::clamp(queued - origin, 0s, end), std::clamp(started - origin, 0s, end), end, tone};
    }
};

std::vector<Table::Row> stepRows(const std::vector<Step> &steps, const std::optional<AttemptClock> &clock,
                                 const Place &place)
{
    Table table;
    for (const Step &step : steps) {
        const Mark mark = markOf(step.status.outcome);
        std::optional<Seconds> duration;
        std::optional<TimeSpan> span;
        if (step.started && step.completed)
            duration = std::max(0s, *step.completed - *step.started);
        if (clock && step.started)
            span = clock->spanOf(*step.started, *step.started, step.completed, mark.tone);
        table.add(QString::number(table.rows.size()),
                  timelineCells({.text = step.name, .mark = mark}, duration, {}, span), place);
    }
    return table.rows;
}

} // namespace

block::Timeline timelineOf(const ExplainedRun &run, int attempt, Time now, const QHash<QString, double> &pathShares)
{
    std::vector<const Execution *> jobs = run.jobsOf(attempt);
    for (const Execution &report : run.reports) {
        if (report.isIn(attempt))
            jobs.push_back(&report);
    }
    std::ranges::sort(jobs, naturalLess, &Execution::key);

    // The path of an attempt is not known until it has ended.
    const bool hasEnded = !run.run.live || attempt < run.run.attempt;
    const RunTiming timing(run, hasEnded ? attempt : 0);
    const QHash<const Execution *, Seconds> slack = timing.slack();
    const bool isTypical = !pathShares.isEmpty();
    std::ranges::stable_sort(jobs, {}, [&](const Execution *job) {
        const bool isOnPath = timing.isOnPath(job);
        return std::tuple(job->job.isReport, isTypical || !isFailure(job->outcome), job->job.attempt != attempt,
                          !job->job.hadRunner, !isOnPath, isOnPath ? job->job.completed : std::nullopt,
                          isTypical ? slack.value(job) : 0s);
    });

    const AttemptClock clock{startOfAttempt(run, attempt), run.run.live ? now : run.run.updated};
    block::Timeline timeline{.table = {{{Tr::tr("Job"), Fit::Wide},
                                        {Tr::tr("Time"), Fit::Number, 60},
                                        {Tr::tr("Slack"), Fit::Number, 110},
                                        {{}, Fit::Wide}}},
                             .pathNote = pathNoteOf(timing)};
    for (const Execution *execution : jobs) {
        const Job &job = execution->job;
        Cell name = Cell::job(*execution);
        name.toolTip = execution->label() + u'\n' + jobSentence(*execution);
        Cell spare;
        std::optional<TimeSpan> span;
        if (job.isReport || job.attempt != attempt) {
            name.note = job.isReport ? Tr::tr("report") : Tr::tr("from attempt %1").arg(job.attempt);
        } else if (execution->outcome != Outcome::Skipped && (job.created || job.started)) {
            const Time started = job.hadRunner && job.started ? *job.started : job.completed.value_or(clock.openEnd);
            span = clock.spanOf(job.created.value_or(job.started.value_or(started)), started, job.completed,
                                markOf(*execution).tone);
            timeline.length = std::max(timeline.length, span->ended);
        }
        if (span && slack.contains(execution)) {
            span->isOnPath = timing.isOnPath(execution);
            span->isFaint = !span->isOnPath && execution->outcome == Outcome::Passed;
            name.style = span->isOnPath ? CellStyle::Strong : CellStyle::Plain;
            spare = slackCell(span->isOnPath, slack.value(execution),
                              isTypical ? std::optional(pathShares.value(job.name)) : std::nullopt);
        }
        Table::Row &row =
            timeline.table.add(QString::number(qint64(job.id)), timelineCells(name, execution->runnerTime, spare, span),
                               Place::ofRun({run.run.id, job.id}));
        if (!job.steps.empty())
            row.children = std::bind_front(stepRows, job.steps, span ? std::optional(clock) : std::nullopt, row.place);
    }
    return timeline;
}

} // namespace runboard
