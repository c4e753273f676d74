#include "models/items/timelinemodel.h"

#include "models/domain/text.h"
#include "models/wording/runtext.h"

namespace runboard {
namespace {

Time startOfAttempt(const ExplainedRun &run, int attempt)
{
    if (attempt == run.run.attempt)
        return run.run.started.value_or(run.run.created);
    std::optional<Time> earliest;
    for (const Execution &execution : run.executions) {
        const std::optional<Time> created = execution.job.created ? execution.job.created : execution.job.started;
        if (attempt > 1 && execution.job.attempt == attempt && created && (!earliest || created < earliest))
            earliest = created;
    }
    return earliest.value_or(run.run.created);
}

} // namespace

TimelineModel::TimelineModel(QObject *parent)
    : KeyedTreeModel({{Tr::tr("Job")}, {Tr::tr("Time"), Qt::AlignRight}, {}}, parent)
{
}

void TimelineModel::setRun(const ExplainedRunPtr &run, int attempt, Time now)
{
    std::vector<const Execution *> jobs = run->jobsOf(attempt);
    for (const Execution &report : run->reports) {
        if (report.isIn(attempt))
            jobs.push_back(&report);
    }
    std::ranges::sort(jobs, naturalLess, &Execution::key);
    std::ranges::stable_sort(jobs, {}, [&](const Execution *job) {
        return std::tuple(job->job.isReport, !isFailure(job->outcome), job->job.attempt != attempt,
                          !job->job.hadRunner);
    });

    const Time origin = startOfAttempt(*run, attempt);
    const Time openEnd = run->run.live ? now : run->run.updated;
    const auto spanOf = [&](Time queued, Time started, std::optional<Time> ended, Tone tone) {
        const Seconds end = std::max(0s, ended.value_or(openEnd) - origin);
        return TimeSpan{std::clamp(queued - origin, 0s, end), std::clamp(started - origin, 0s, end), end, tone};
    };

    m_length = 0s;
    std::vector<Row> rows;
    for (const Execution *execution : jobs) {
        const Job &job = execution->job;
        Entry entry{Cell::job(*execution), execution->runnerTime};
        entry.name.toolTip = execution->label() + u'\n' + jobSentence(*execution);
        if (job.isReport || job.attempt != attempt) {
            entry.name.note = job.isReport ? Tr::tr("report") : Tr::tr("from attempt %1").arg(job.attempt);
        } else if (execution->outcome != Outcome::Skipped && (job.created || job.started)) {
            const Time started = job.hadRunner && job.started ? *job.started : job.completed.value_or(openEnd);
            entry.span = spanOf(job.created.value_or(job.started.value_or(started)), started, job.completed,
                                markOf(*execution).tone);
            m_length = std::max(m_length, entry.span->ended);
        }

        Row &row = rows.emplace_back(Row{QString::number(qint64(job.id)), entry, Link{run->run.id, job.id}});
        std::vector<Row> steps;
        for (const Step &step : job.steps) {
            const Mark mark = markOf(step.status.outcome);
            Entry child{{.text = step.name, .mark = mark}};
            if (step.started && step.completed)
                child.duration = std::max(0s, *step.completed - *step.started);
            if (entry.span && step.started)
                child.span = spanOf(*step.started, *step.started, step.completed, mark.tone);
            steps.push_back({QString::number(steps.size()), child, row.link});
        }
        row.children = given(std::move(steps));
    }
    setRows(std::move(rows));
}

QModelIndex TimelineModel::indexOf(JobId job) const
{
    return indexOfKey(*this, QString::number(qint64(job)));
}

QVariant TimelineModel::data(const QModelIndex &index, int role) const
{
    if (role != SpanRole || !index.isValid())
        return KeyedTreeModel::data(index, role);
    const std::optional<TimeSpan> &span = std::any_cast<const Entry &>(valueAt(index)).span;
    return span ? QVariant::fromValue(*span) : QVariant();
}

Cell TimelineModel::cell(const std::any &value, int column) const
{
    const auto &[name, duration, span] = std::any_cast<const Entry &>(value);
    if (column == NameColumn)
        return name;
    if (column == DurationColumn) {
        Cell time = Cell::duration(duration);
        time.tone = Tone::Quiet;
        return time;
    }
    return {.toolTip = span
                ? Tr::tr("Queued for %1, ran for %2")
                      .arg(durationText(span->started - span->queued), durationText(span->ended - span->started))
                : QString()};
}

} // namespace runboard
