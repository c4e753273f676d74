#include "views/reports/textreport.h"

#include "models/analysis/pivot.h"
#include "models/domain/text.h"
#include "views/reports/reportheading.h"
#include "views/reports/texttable.h"

namespace runboard {
namespace {

constexpr qsizetype mostRowsListed = 50;

QStringList section(const QString &title, const QList<QStringList> &rows)
{
    if (rows.isEmpty())
        return {};
    QStringList lines = QStringList{QString(), printable(title)} + textTable(rows.mid(0, mostRowsListed), u"  "_s);
    if (rows.size() > mostRowsListed)
        lines.append(Tr::tr("  and %1 more; --format json lists all").arg(numberText(rows.size() - mostRowsListed)));
    return lines;
}

QString jobsText(int count)
{
    return Tr::tr("%Ln job(s)", nullptr, count);
}

QStringList heading(const Board &board)
{
    QStringList lines{projectHeadline(board), scopeText(board)};
    if (board.runs.empty() && board.state.storedRuns > 0)
        lines.append(Tr::tr("%Ln other run(s) {is|are} stored. An earlier --since, or fewer filters, will show more.",
                            nullptr, int(board.state.storedRuns)));
    for (const QString &note : board.notes())
        lines.append(Tr::tr("Note: %1").arg(printable(note)));
    return lines;
}

QStringList findingLines(const Board &board)
{
    QStringList lines{QString()};
    if (const QString caveat = findingsCaveat(board); !caveat.isEmpty())
        lines.append(caveat);
    constexpr qsizetype kindWidth = 13;
    for (const Finding &finding : board.findings) {
        lines.append(findingKindText(finding.kind).leftJustified(kindWidth)
                     + (finding.muted ? Tr::tr("%1 (muted)").arg(finding.text) : finding.text));
        if (!finding.detail.isEmpty())
            lines.append(QString(kindWidth, u' ') + finding.detail);
    }
    if (const QString unjudged = board.state.unjudgedText(); !unjudged.isEmpty())
        lines.append(unjudged);
    return lines;
}

QStringList runLines(const Board &board)
{
    QList<QStringList> rows;
    for (const RunPtr &run : board.runs) {
        rows.append({outcomeText(run->outcome), run->label(), run->run.branchLabel(), dateTimeText(run->run.created),
                     run->duration ? durationText(*run->duration) : QString(),
                     run->run.title + u": "_s + run->summary.headline});
    }
    return section(Tr::tr("Runs"), rows);
}

QStringList gridLines(const ExplainedRun &run, const JobSet &set)
{
    const HeatGrid grid = pivotGrid(run, set, set.matrix ? arrange(*set.matrix) : Arrangement(), {}, 1);
    QList<QStringList> rows;
    for (qsizetype level = 0; level < grid.columns.front().levels.size(); ++level) {
        QStringList &row = rows.emplace_back(grid.rows.front().levels.size());
        for (const HeatGrid::Header &column : grid.columns)
            row.append(column.levels[level]);
    }
    for (int index = 0; index < std::ssize(grid.rows); ++index) {
        QStringList &row = rows.emplace_back(grid.labels.isEmpty() ? grid.rows[size_t(index)].levels
                                                                   : QStringList{grid.labels[index]});
        for (int column = 0; column < std::ssize(grid.columns); ++column) {
            const Execution *job = grid.at(index, column).ref.job;
            row.append(job ? outcomeText(job->outcome) : u"·"_s);
        }
    }
    return QStringList{QString(), printable(set.name)} + textTable(rows, u"  "_s);
}

/// When the report is about one run, that run in full.
QStringList singleRunLines(const ExplainedRun &run)
{
    QStringList lines{QString(), run.summary.text()};
    for (const JobSet &set : jobSets(run, run.shownAttempt))
        lines += gridLines(run, set);
    return lines;
}

QStringList annotationLines(const Board &board)
{
    QList<QStringList> rows;
    for (const AnnotationGroup &group : board.annotations)
        rows.append({kindText(*group.example),
                     Tr::tr("%1× in %2").arg(numberText(group.count), jobsText(group.seen.jobCount())), group.text});
    return section(Tr::tr("Annotations"), rows);
}

QStringList cancellationLines(const Board &board)
{
    QList<QStringList> rows;
    for (const auto &[total, runs] : board.cancellations) {
        QString jobs = Tr::tr("%1 in %Ln run(s)", nullptr, int(runs.size())).arg(jobsText(total.jobs));
        if (total.inferred > 0)
            jobs = Tr::tr("%1 (%2 inferred)").arg(jobs, numberText(total.inferred));
        rows.append({causeText(total.cause), jobs, Tr::tr("%1 of runner time lost").arg(durationText(total.timeLost)),
                     culpritsText(total)});
    }
    return section(Tr::tr("Cancellations"), rows);
}

QStringList deprecationLines(const Board &board)
{
    QList<QStringList> rows;
    for (const Deprecation &item : board.deprecations) {
        rows.append({item.subject, Tr::tr("%1 of %2").arg(jobsText(int(item.places.size())), listOf(item.workflows)),
                     item.deadlineText(), dotted({item.fix.isEmpty() ? item.problem() : item.fix, item.location()})});
    }
    return section(Tr::tr("Deprecations"), rows);
}

QStringList forgeLines(const ForgeView &forge)
{
    QList<QStringList> coverage;
    if (!forge.coverage.empty()) {
        const CoveragePoint &latest = forge.coverage.back();
        coverage.append({latest.entry.branch, shortHash(latest.entry.commit),
                         latest.isComplete() ? latest.percent().text() : latest.incomplete,
                         Tr::tr("from %1").arg(coverageSourceText(latest.entry.source))});
    }
    QList<QStringList> pulls;
    for (const PullSummary &each : forge.pulls)
        pulls.append({u"#%1"_s.arg(each.pull.number), each.stateText(), shortened(each.pull.title, 40),
                      each.checksText(), each.coverage ? each.coverage->text() : QString(),
                      dotted({each.summary().text(), each.pull.labels.join(u", ")})});
    QList<QStringList> deployments;
    for (const Environment &environment : forge.environments) {
        const Deployment &latest = environment.history.front();
        deployments.append(
            {environment.name, outcomeText(latest.outcome()), shortHash(latest.commit), dateTimeText(latest.created)});
    }
    QList<QStringList> checks;
    for (const Check &check : forge.tip.checks)
        checks.append({outcomeText(check.status.outcome), check.name, check.description});
    return section(Tr::tr("Coverage"), coverage) + section(Tr::tr("Pull requests"), pulls)
        + section(Tr::tr("Deployments"), deployments)
        + section(Tr::tr("Checks of other services on %1").arg(forge.tip.branch), checks);
}

} // namespace

QByteArray textReport(std::span<const BoardPtr> boards)
{
    QStringList lines;
    for (const BoardPtr &board : boards) {
        // What is broken on a branch is not what one asks about a pull request.
        const bool isOfAPull = board->filter.pullRequest.has_value();
        lines += heading(*board) + (isOfAPull ? forgeLines(board->forge) : findingLines(*board));
        if (board->comparison && board->comparison->earlier.runs > 0)
            lines += section(Tr::tr("Against the period before"),
                             {{board->comparison->summary().headline}, {board->comparison->summary().detail}});
        lines += runLines(*board);
        if (board->runs.size() == 1)
            lines += singleRunLines(*board->runs.front());
        lines += annotationLines(*board) + cancellationLines(*board) + deprecationLines(*board);
        if (!isOfAPull)
            lines += forgeLines(board->forge);
        lines.append(QString());
    }
    return lines.join(u'\n').toUtf8();
}

QByteArray statusReport(std::span<const BoardPtr> boards)
{
    QStringList lines;
    for (const BoardPtr &board : boards)
        lines << heading(*board) << findingLines(*board) << QString();
    return lines.join(u'\n').toUtf8();
}

} // namespace runboard
