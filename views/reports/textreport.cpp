#include "views/reports/textreport.h"

#include "models/analysis/heatmaps/pivot.h"
#include "models/analysis/messages/logdeprecations.h"
#include "models/domain/base/text.h"
#include "models/wording/digesttext.h"
#include "models/wording/grouptext.h"
#include "models/wording/periodtext.h"
#include "models/wording/pulltext.h"
#include "models/wording/runtext.h"
#include "views/reports/costreport.h"
#include "views/reports/errorreport.h"
#include "views/reports/statusreport.h"
#include "views/reports/testreport.h"
#include "views/reports/texttable.h"

namespace runboard {
namespace {

constexpr auto mostRowsListed = qsizetype(ProjectReport::mostListed);

/// `total` is for a list of which `rows` are only the first.
QStringList section(const QString &title, const QList<QStringList> &rows, qsizetype total = 0)
{
    total = std::max(total, rows.size());
    if (rows.isEmpty())
        return {};
    QStringList lines = QStringList{QString(), printable(title)} + textTable(rows.mid(0, mostRowsListed), u"  "_s);
    if (total > mostRowsListed)
        lines.append(Tr::tr("  and %1 more; --format json lists all").arg(numberText(total - mostRowsListed)));
    return lines;
}

QString jobsText(int count)
{
    return Tr::tr("%Ln jobs", nullptr, count);
}

QStringList runLines(const ProjectReport &report)
{
    QList<QStringList> rows;
    for (const RunListItem &run : report.runs) {
        rows.append({outcomeText(run.outcome), run.run.label(), run.run.branchLabel(), dateTimeText(run.run.created),
                     run.duration ? durationText(*run.duration) : QString(),
                     run.run.title + u": "_s + summaryText(run.summary).headline});
    }
    return section(Tr::tr("Runs"), rows, report.scope->runCount());
}

QStringList gridLines(const ExplainedRunPtr &run, const JobSet &set)
{
    const HeatGrid grid = pivotGrid(run, set, set.matrix ? arrange(*set.matrix) : Arrangement(), 1);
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
            const HeatGrid::Cell *cell = grid.at(index, column);
            row.append(cell ? outcomeText(cell->ref.job->outcome) : u"·"_s);
        }
    }
    return QStringList{QString(), printable(jobSetName(set))} + textTable(rows, u"  "_s);
}

/// When the report is about one run, that run in full.
QStringList singleRunLines(const ExplainedRunPtr &run)
{
    QStringList lines{QString(), summaryText(*run).text()};
    for (const JobSet &set : jobSets(*run, run->shownAttempt))
        lines += gridLines(run, set);
    return lines;
}

QStringList annotationLines(const ProjectReport &report)
{
    QList<QStringList> rows;
    for (const AnnotationGroup &group : report.annotations)
        rows.append({kindText(group.example),
                     Tr::tr("%1× in %2").arg(numberText(group.count), jobsText(group.seen.jobCount)),
                     groupText(group)});
    return section(Tr::tr("Annotations"), rows);
}

QStringList cancellationLines(const ProjectReport &report)
{
    QList<QStringList> rows;
    for (const CancellationGroup &group : report.cancellations) {
        const Stoppage &total = group.total;
        QString jobs = Tr::tr("%1 in %Ln runs", nullptr, group.runCount).arg(jobsText(total.jobs));
        if (total.inferred > 0)
            jobs = Tr::tr("%1 (%2 inferred)").arg(jobs, numberText(total.inferred));
        rows.append({causeText(total.cause), jobs, Tr::tr("%1 of runner time lost").arg(durationText(total.timeLost)),
                     culpritsText(total.cause, group.rankedCulprits())});
    }
    return section(Tr::tr("Cancellations"), rows);
}

QStringList deprecationLines(const ProjectReport &report)
{
    QList<QStringList> rows;
    for (const Deprecation &item : report.deprecations) {
        if (!item.open)
            break;
        rows.append({item.subject, Tr::tr("%1 of %2").arg(jobsText(int(item.places.size())), listOf(item.workflows)),
                     deadlineText(item.facts),
                     dotted({fixText(item).isEmpty() ? problemText(item) : fixText(item), item.location()})});
    }
    return section(Tr::tr("Deprecations"), rows);
}

QStringList codeHostLines(const ProjectReport &report)
{
    QList<QStringList> coverage;
    if (!report.coverage.points.empty()) {
        const CoveragePoint &latest = report.coverage.points.back();
        coverage.append({latest.entry.branch, shortHash(latest.entry.commit), coveragePointText(latest),
                         Tr::tr("from %1").arg(coverageSourceText(latest.entry.source))});
    }
    QList<QStringList> pulls;
    for (const PullSummary &each : report.pulls)
        pulls.append({u"#%1"_s.arg(each.pull.number), pullStateText(each.pull), shortened(each.pull.title, 40),
                      checksText(each), each.coverage ? each.coverage->diff.text() : QString(),
                      dotted({holdUpsText(each).text(), each.pull.labels.join(u", ")})});
    QList<QStringList> deployments;
    for (const Environment &environment : report.environments) {
        const Deployment &latest = environment.history.front().deployment;
        deployments.append(
            {environment.name, outcomeText(latest.outcome()), shortHash(latest.commit), dateTimeText(latest.created)});
    }
    QList<QStringList> checks;
    for (const Check &check : report.tip.checks)
        checks.append({outcomeText(check.status.outcome), check.name, check.description});
    return section(Tr::tr("Coverage"), coverage) + section(Tr::tr("Pull requests"), pulls, report.pullCount)
        + section(Tr::tr("Deployments"), deployments)
        + section(Tr::tr("Checks of other services on %1").arg(report.tip.branch), checks);
}

QStringList digestLines(const PeriodDigest &digest)
{
    QStringList lines{digest.title, digest.state.text()};
    for (const auto &[title, entries, rest] : digest.sections) {
        lines << QString() << title;
        for (const auto &[words, links] : entries) {
            lines.append(u"  "_s + words.headline);
            if (!words.detail.isEmpty())
                lines.append(u"      "_s + words.detail);
        }
        if (!rest.isEmpty())
            lines.append(u"  "_s + rest);
    }
    return lines << QString();
}

} // namespace

QByteArray textReport(std::span<const ProjectReport> reports)
{
    const std::optional<PeriodDigest> digest = PeriodDigest::of(reports);
    QStringList lines = digest ? digestLines(*digest) : QStringList();
    for (const ProjectReport &report : reports) {
        const Scope &scope = *report.scope;
        // What is broken on a branch is not what one asks about a pull request.
        const bool isOfAPull = scope.filter.pullRequest.has_value();
        lines += headingLines(scope) + (isOfAPull ? codeHostLines(report) : findingLines(scope, report.findings));
        if (report.comparison && report.comparison->earlier.count() > 0) {
            const Summary words = periodSummary(*report.comparison);
            lines += section(Tr::tr("Against the period before"), {{words.headline}, {words.detail}});
        }
        lines += runLines(report);
        if (scope.runCount() == 1 && !report.explainedRuns.empty())
            lines += singleRunLines(report.explainedRuns.front());
        if (report.errors.failedJobs > 0)
            lines += errorsText(report.errors, {}, scope);
        if (report.tests.hasAny())
            lines += testsText(report.tests, report.slowTests, {}, scope);
        if (scope.runCount() > 1 && report.cost.total.usage.runnerTime > 0s)
            lines += costText(report.cost, scope.project());
        lines += annotationLines(report) + cancellationLines(report) + deprecationLines(report);
        if (!isOfAPull)
            lines += codeHostLines(report);
        lines.append(QString());
    }
    return lines.join(u'\n').toUtf8();
}

} // namespace runboard
