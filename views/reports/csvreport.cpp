#include "views/reports/csvreport.h"

#include "models/domain/text.h"
#include "views/drawing/table.h"

#include <QRegularExpression>

namespace runboard {
namespace {

constexpr qsizetype longestCsvCell = 1000;
constexpr auto csvHeader =
    "project,workflow,run,run_id,title,branch,commit,pull_request,event,created_utc,job,attempt,outcome,"
    "started_utc,queue_s,runner_s,runner,axes,cancellation,cancelled_by,error,url\r\n";

/// Always quoted, as spreadsheets also split at semicolons.
QString csvText(const QString &text)
{
    // Where semicolons are the separator, a quote in mid-line is not one, and a cell can begin inside ours.
    static const QRegularExpression innerFormula(uR"(;(?=[\s"]*[=+\-@]))"_s);
    return text.isEmpty() ? text
                          : u'"'
            + inertCell(shortened(printable(text), longestCsvCell))
                  .replace(innerFormula, u";'"_s)
                  .replace(u'"', u"\"\""_s)
            + u'"';
}

/// The one form that spreadsheets take for a date in every locale.
QString csvTime(std::optional<Time> time)
{
    return time ? isoText(*time).replace(u'T', u' ').remove(u'Z') : QString();
}

QString csvSeconds(std::optional<Seconds> time)
{
    return time ? QString::number(time->count()) : QString();
}

QStringList csvJobCells(const ExplainedRun &run, const Execution &job)
{
    QStringList axes;
    for (const auto &[axis, value] : run.layout->valuesOf(job.job.name))
        axes.append(axis + u'=' + value);
    const Message *error = isFailure(job.outcome) ? job.error() : nullptr;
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
    // Excel takes a file for UTF-8 only if it begins with a byte order mark.
    output(QByteArray("\xef\xbb\xbf") + csvHeader);
    for (const ScopePtr &scope : scopes) {
        if (const Done written =
                index.forEachRun(scope, [&](const ExplainedRun &run) { output(csvRows(scope->project(), run)); });
            !written)
            return written;
    }
    return {};
}

} // namespace runboard
