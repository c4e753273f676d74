#include "models/items/timelinemodel.h"

#include "models/analysis/cost/criticalpath.h"
#include "models/domain/base/text.h"
#include "models/wording/costtext.h"
#include "models/wording/runtext.h"

namespace runboard {
namespace {

Cell slackCell(bool isOnPath, Seconds slack, std::optional<double> share)
{
    const QString often = share ? Tr::tr("on the path in %1").arg(percentText(*share)) : Tr::tr("on the path");
    if (isOnPath)
        return {.text = often, .tone = Tone::Accent};
    const QString spare = Tr::tr("%1 to spare").arg(roughDurationText(slack));
    return {.text = share >= 0.1 ? often : spare,
            .tone = Tone::Quiet,
            .toolTip = dotted({spare, share ? often : QString()})};
}

} // namespace

TimelineModel::TimelineModel(QObject *parent)
    : KeyedTreeModel({{Tr::tr("Job")}, {Tr::tr("Time"), Qt::AlignRight}, {Tr::tr("Slack"), Qt::AlignRight}, {}}, parent)
{
}

void TimelineModel::setRun(const ExplainedRunPtr &run, int attempt, Time now, const QHash<QString, double> &pathShares)
{
    std::vector<const Execution *> jobs = run->jobsOf(attempt);
    for (const Execution &report : run->reports) {
        if (report.isIn(attempt))
            jobs.push_back(&report);
    }
    std::ranges::sort(jobs, naturalLess, &Execution::key);
    // The path of an attempt is not known until it has ended.
    const bool hasEnded = !run->run.live || attempt < run->run.attempt;
    const RunTiming timing(*run, hasEnded ? attempt : 0);
    const QHash<const Execution *, Seconds> slack = timing.slack();
    const bool isTypical = !pathShares.isEmpty();
    m_pathNote = runboard::pathNote(timing);
    std::ranges::stable_sort(jobs, {}, [&](const Execution *job) {
        const bool isOnPath = timing.isOnPath(job);
        return std::tuple(job->job.isReport, isTypical || !isFailure(job->outcome), job->job.attempt != attempt,
                          !job->job.hadRunner, !isOnPath, isOnPath ? job->job.completed : std::nullopt,
                          isTypical ? slack.value(job) : 0s);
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
            if (slack.contains(execution)) {
                entry.span->isOnPath = timing.isOnPath(execution);
                entry.span->isFaint = !entry.span->isOnPath && execution->outcome == Outcome::Passed;
                entry.name.style = entry.span->isOnPath ? CellStyle::Strong : CellStyle::Plain;
                entry.slack = slackCell(entry.span->isOnPath, slack.value(execution),
                                        isTypical ? std::optional(pathShares.value(job.name)) : std::nullopt);
            }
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
    const auto &[name, duration, span, slack] = std::any_cast<const Entry &>(value);
    if (column == NameColumn)
        return name;
    if (column == SlackColumn)
        return slack;
    if (column == DurationColumn) {
        Cell time = Cell::duration(duration);
        time.tone = Tone::Quiet;
        return time;
    }
    return {.value = qint64(span ? span->started.count() : -1),
            .toolTip = span
                ? Tr::tr("Queued for %1, ran for %2")
                      .arg(durationText(span->started - span->queued), durationText(span->ended - span->started))
                : QString()};
}

} // namespace runboard
