#include "views/reports/csvreport.h"

#include "models/domain/base/text.h"
#include "views/reports/csvcells.h"

namespace runboard {
namespace {

constexpr auto csvHeader =
    "project,workflow,run,run_id,title,branch,commit,pull_request,event,created_utc,job,attempt,outcome,"
    "started_utc,queue_s,runner_s,runner,axes,cancellation,cancelled_by,error,url\r\n";

QString csvSeconds(std::optional<Seconds> time)
{
    return time ? QString::number(time->count()) : QString();
}

QStringList csvJobCells(const ExplainedRun &run, const Execution &job)
{
    QStringList axes;
    for (const auto &[axis, value] : run.layout->valuesOf(job.job.name))
        axes.append(axis + u'=' + value);
    const JobError *error = isFailure(job.outcome) ? job.error() : nullptr;
    return {csvText(job.job.name),
            QString::number(job.job.attempt),
            outcomeKey(job.outcome),
            csvTime(job.runnerTime ? job.job.started : std::nullopt),
            csvSeconds(job.queueTime),
            csvSeconds(job.runnerTime),
            csvText(job.job.labels),
            csvText(axes.join(u", ")),
            job.cancellation ? causeKey(job.cancellation->cause) : QString(),
            csvText(job.cancellation ? job.cancellation->by : QString()),
            csvText(error ? error->annotation.message : QString()),
            csvText(run.run.url)};
}

QByteArray csvRows(const Project &project, const ExplainedRun &explained)
{
    const Run &run = explained.run;
    const QStringList ofRun{
        csvText(project.name),       csvText(run.workflow),
        QString::number(run.number), csvText(run.id.value),
        csvText(run.title),          csvText(run.branchLabel()),
        csvText(run.commit),         run.pullRequest ? QString::number(*run.pullRequest) : QString(),
        csvText(run.event),          csvTime(run.created)};
    QByteArray bytes;
    for (const Execution &job : explained.executions)
        bytes += (ofRun + csvJobCells(explained, job)).join(u',').toUtf8() + "\r\n";
    return bytes;
}

} // namespace

Done writeCsvReport(Index &index, const std::vector<ScopePtr> &scopes, const Output &output)
{
    output(QByteArray(csvStart) + csvHeader);
    for (const ScopePtr &scope : scopes) {
        if (const Done written =
                index.forEachRun(scope, [&](const ExplainedRun &run) { output(csvRows(scope->project(), run)); });
            !written)
            return written;
    }
    return {};
}

} // namespace runboard
