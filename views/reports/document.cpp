#include "views/reports/document.h"

#include "models/analysis/heatmaps/pivot.h"
#include "models/domain/base/text.h"
#include "models/items/annotationmodel.h"
#include "models/items/cancellationmodel.h"
#include "models/items/costtables.h"
#include "models/items/coveragetables.h"
#include "models/items/deprecationmodel.h"
#include "models/items/errortables.h"
#include "models/items/findingmodel.h"
#include "models/items/forgetables.h"
#include "models/items/testtables.h"
#include "models/wording/costtext.h"
#include "models/wording/digesttext.h"
#include "models/wording/errortext.h"
#include "models/wording/findingtext.h"
#include "models/wording/overviewtext.h"
#include "models/wording/periodtext.h"
#include "models/wording/pulltext.h"
#include "models/wording/runtext.h"
#include "models/wording/scopetext.h"
#include "models/wording/testtext.h"
#include "views/drawing/trendcharts.h"

namespace runboard {
namespace {

constexpr qsizetype mostTableRows = 40;
constexpr qsizetype mostAnnotationRows = 12;
constexpr size_t mostHeatmapWorkflows = 6;

constexpr qsizetype jobsInAHistory = 15;

Table tableOfEntries(const tables::Columns &columns, const CellTable::Entries &entries, const QList<int> &shown = {})
{
    CellTable model(columns);
    model.setEntries(entries);
    return tableOf(model, shown);
}

/// The tables are those of the window, read from the same item models.
class DocumentWriter
{
public:
    DocumentWriter(Document &document, const ProjectReport &report)
        : m_blocks(document.blocks)
        , m_report(report)
        , m_scope(*report.scope)
    {
    }

    void write()
    {
        if (m_scope.filter.pullRequest && !m_report.pulls.empty()) {
            writePull(m_report.pulls.front());
        } else if (m_scope.filter.runNumber) {
            for (const ExplainedRunPtr &run : m_report.explainedRuns)
                writeRun(run);
        } else {
            return writeProject();
        }
        writeTests();
        writeGroups();
    }

private:
    void heading(int level, const QString &text) { m_blocks.emplace_back(Document::Heading{level, printable(text)}); }

    void say(const Summary &words, Tone tone = Tone::Plain, const QList<Anchor> &links = {})
    {
        m_blocks.emplace_back(Document::Paragraph{printable(words.headline), printable(words.detail), tone, links});
    }

    QList<Anchor> linksOf(const Run &run) const
    {
        const Project &project = m_scope.project();
        return {{printable(run.label()), ownAddress(project, run.url)},
                run.pullRequest ? pullAnchor(project, *run.pullRequest) : Anchor(),
                commitAnchor(project, run.commit)};
    }

    void section(const QString &title, const Table &table, qsizetype mostRows = mostTableRows)
    {
        if (table.rows.isEmpty())
            return;
        heading(2, title);
        m_blocks.emplace_back(table.limitedTo(mostRows));
    }

    void writeNotes()
    {
        for (const QString &note : allNotes(m_scope))
            say({{}, note}, Tone::Warning);
    }

    void writeProject()
    {
        heading(1, projectHeadline(m_scope));
        say({{}, scopeText(m_scope)}, Tone::Quiet, {projectAnchor(m_scope.project())});
        writeNotes();
        if (m_scope.runCount() > 0)
            writeFigures();
        writeFindings();
        writeErrorList();
        writeTests();
        writeMatrices();
        writeTrends();
        writeCost();
        writeGroups();
        writeCodeHost();
    }

    void writeFigures()
    {
        const HeadlineFigures overview = headlineFigures(
            {.projects = {{m_report.scope}}, .runs = m_scope.runs, .coverage = m_report.coverage.points});
        const auto figure = [](const QString &title, const Figure &each) {
            return Document::Figure{dotted({title, each.subject}), each.value, printable(each.remark)};
        };
        m_blocks.emplace_back(Document::Figures{
            figure(Tr::tr("Pass rate"), overview.passRate), figure(Tr::tr("Run time, median"), overview.runTime),
            figure(Tr::tr("Runner time lost"), overview.timeLost),
            overview.coverage ? figure(Tr::tr("Coverage"), *overview.coverage)
                              : figure(Tr::tr("Queue time, median"), overview.queueTime)});
        if (m_report.comparison && m_report.comparison->earlier.count() > 0)
            say(periodSummary(*m_report.comparison));
    }

    void writeFindings()
    {
        std::vector<FindingModel::Item> items;
        items.reserve(m_report.findings.size());
        for (const Finding &finding : m_report.findings)
            items.push_back({.finding = finding, .saysMuted = true});
        FindingModel model;
        model.setItems(items);
        heading(2, Tr::tr("Findings"));
        if (const QString caveat = findingsCaveat(m_scope, !items.empty()); !caveat.isEmpty())
            say({{}, caveat});
        Table table = tableOf(model, {FindingModel::KindColumn, FindingModel::TextColumn}).limitedTo(mostTableRows);
        for (auto finding = m_report.findings.begin(); Table::Row & row : table.rows) {
            row.last().links = findingLinks(*finding, m_scope.project(),
                                            m_report.runAddresses.value(finding->evidence.value_or(Link()).run.value));
            ++finding;
        }
        if (!items.empty())
            m_blocks.emplace_back(table);
    }

    void writeErrorList()
    {
        constexpr size_t mostErrors = 15;
        ErrorList list = m_report.errors;
        if (list.failedJobs == 0)
            return;
        heading(2, Tr::tr("Errors"));
        say(errorsSummary(list, {}, {m_scope.project()}));
        list.groups.resize(std::min(list.groups.size(), mostErrors));
        using namespace tables;
        Table table = tableOfEntries(
            errorColumns(), errorEntries(list, {m_scope.project().name}, m_scope.now),
            {ErrorClassColumn, ErrorTextColumn, ErrorJobsColumn, ErrorFirstSeenColumn, ErrorLastSeenColumn});
        table.omitted = list.errorCount - std::ssize(list.groups);
        if (!list.groups.empty())
            m_blocks.emplace_back(table);
    }

    void writeTests()
    {
        constexpr size_t mostTests = 15;
        const TestList &list = m_report.tests;
        if (!list.hasAny())
            return;
        heading(2, Tr::tr("Tests"));
        say(testsSummary(list, {}, {m_scope.project()}));
        using namespace tables;
        const std::span listed = std::span(list.tests).first(std::min(list.tests.size(), mostTests));
        Table table =
            tableOfEntries(testColumns(), testEntries(listed, {}),
                           {TestStateColumn, TestNameColumn, TestRedRunsColumn, TestRateColumn, TestTimeLostColumn});
        table.omitted = list.count() - std::ssize(listed);
        if (!listed.empty())
            m_blocks.emplace_back(table);
        section(Tr::tr("Slow tests"), tableOfEntries(slowTestColumns(), slowTestEntries(m_report.slowTests, {})));
    }

    void writeCost()
    {
        constexpr qsizetype mostShares = 8;
        const CostView &cost = m_report.cost;
        if (cost.total.usage.runnerTime == 0s)
            return;
        heading(2, Tr::tr("Time and cost"));
        say(costSummary(cost, m_scope.project()));
        if (cost.typicalRun)
            say(typicalPathSummary(cost));
        using namespace tables;
        for (const auto &[subject, shares] :
             {std::pair(Tr::tr("Runner"), &cost.byRunner), std::pair(Tr::tr("Workflow"), &cost.byWorkflow),
              std::pair(Tr::tr("Event"), &cost.byEvent)})
            m_blocks.emplace_back(
                tableOfEntries(shareColumns(subject), shareEntries(*shares, {.text = Tr::tr("no price")}))
                    .limitedTo(mostShares));
        section(Tr::tr("What you could save"), tableOfEntries(savingColumns(), savingEntries(cost.savings)));
        if (!cost.unadvised.empty())
            say({{}, unadvisedText(cost.unadvised)}, Tone::Quiet);
    }

    void writeHeatmaps(const ExplainedRunPtr &run)
    {
        const std::vector<JobSet> sets = jobSets(*run, run->shownAttempt);
        for (const JobSet &set : sets) {
            const Arrangement arrangement = set.matrix ? arrange(*set.matrix) : Arrangement();
            // A plain list is wrapped into as many columns as its names leave room for on paper.
            qsizetype longest = 0;
            for (const HeatGrid list = pivotGrid(run, set, arrangement, 1); const QString &label : list.labels)
                longest = std::max(longest, label.size());
            HeatmapModel model;
            model.setGrid(pivotGrid(run, set, arrangement, int(std::clamp<qsizetype>(120 / (longest + 11), 1, 8))));
            if (sets.size() > 1)
                say({{}, jobSetName(set)}, Tone::Quiet);
            m_blocks.emplace_back(heatmapTable(model, false));
        }
    }

    void writeMatrices()
    {
        const std::vector<ExplainedRunPtr> &runs = m_report.latestResults;
        if (runs.empty())
            return;
        heading(2, Tr::tr("Latest results"));
        for (const ExplainedRunPtr &run : std::span(runs).first(std::min(runs.size(), mostHeatmapWorkflows))) {
            heading(
                3,
                dotted({run->label(), run->run.branchLabel(), run->run.shortCommit(), dateTimeText(run->run.created)}));
            say(summaryText(*run), Tone::Plain, linksOf(run->run));
            writeHeatmaps(run);
            if (run == runs.front())
                writeHistory();
        }
        if (runs.size() > mostHeatmapWorkflows)
            say({{}, Tr::tr("%n more workflows are left out.", nullptr, int(runs.size() - mostHeatmapWorkflows))},
                Tone::Quiet);
    }

    void writeHistory()
    {
        const std::vector<ExplainedRunPtr> &runs = m_report.history.runs;
        if (runs.size() < 2)
            return;
        HeatmapModel model;
        model.setGrid(m_report.history);
        Table table = heatmapTable(model, true).limitedTo(jobsInAHistory);
        table.headers.clear();
        say({{},
             Tr::tr("The worst jobs over its last %n runs, from %1 on the left:", nullptr, int(runs.size()))
                 .arg(dayText(toLocal(runs.back()->run.created).date()))},
            Tone::Quiet);
        m_blocks.emplace_back(table);
    }

    void writeTrends()
    {
        if (m_scope.runCount() < 2)
            return;
        const Trends &trends = m_report.trends;
        heading(2, Tr::tr("Trends"));
        m_blocks.emplace_back(Document::Charts{
            {trends.daysAPoint == 1 ? Tr::tr("Runs a day") : Tr::tr("Runs a week"), charts::outcomes(trends)},
            {Tr::tr("Pass rate"), charts::passRate(trends)},
            {Tr::tr("Duration of %1").arg(printable(trends.timedWorkflow)), charts::duration(trends)},
            {Tr::tr("Runner time lost"), charts::timeLost(trends)}});
    }

    void writeGroups()
    {
        using Stops = CancellationModel;
        Stops cancellations;
        cancellations.setGroups(m_report.cancellations, m_scope.now);
        section(Tr::tr("Cancellations"),
                tableOf(cancellations, {Stops::CauseColumn, Stops::ByColumn, Stops::JobsColumn, Stops::LostColumn}));
        using Todo = DeprecationModel;
        Todo deprecations;
        deprecations.setItems(m_report.deprecations, m_scope.now);
        Table open =
            tableOf(deprecations, {Todo::SubjectColumn, Todo::FixColumn, Todo::UsedByColumn, Todo::DeadlineColumn});
        open.rows.resize(std::ranges::count(m_report.deprecations, true, &Deprecation::open));
        section(Tr::tr("Deprecations"), open);
        using Said = AnnotationModel;
        Said annotations;
        annotations.setGroups(m_report.annotations, m_scope.now);
        section(Tr::tr("Annotations"), tableOf(annotations, {Said::KindColumn, Said::MessageColumn, Said::JobsColumn}),
                mostAnnotationRows);
    }

    void writeCodeHost()
    {

        if (!m_report.coverage.points.empty()) {
            const CoveragePoint &latest = m_report.coverage.points.back();
            heading(2, Tr::tr("Coverage"));
            say({Tr::tr("%1 at %2: %3.")
                     .arg(latest.entry.branch, shortHash(latest.entry.commit), coveragePointText(latest)),
                 Tr::tr("From %1.").arg(coverageSourceText(latest.entry.source))});
            m_blocks.emplace_back(Document::Charts{
                {Tr::tr("Coverage of %1").arg(latest.entry.branch), charts::coverage(m_report.coverage)}});
        }
        const auto open = size_t(m_scope.codeHost.openPulls);
        const std::span pulls = std::span(m_report.pulls).first(std::min(m_report.pulls.size(), open > 0 ? open : 5));
        Table table = tableOfEntries(tables::pullColumns(), tables::pullEntries(pulls, m_scope.now), {0, 1, 2, 3});
        table.omitted = qsizetype(open - std::min(open, pulls.size()));
        for (auto pull = pulls.begin(); Table::Row & row : table.rows)
            row.first().links = {pullAnchor(m_scope.project(), (pull++)->pull.number)};
        section(Tr::tr("Pull requests"), table);
        section(Tr::tr("Deployments"),
                tableOfEntries(tables::deploymentColumns(),
                               tables::environmentEntries(m_report.environments, m_scope.now)));
    }

    void writeRun(const ExplainedRunPtr &explained)
    {
        const ExplainedRun &run = *explained;
        heading(1, Tr::tr("%1 of %2: %3").arg(run.label(), m_scope.project().name, outcomeText(run.outcome).toLower()));
        say({{},
             dotted({run.run.title, run.run.branchLabel(), run.run.shortCommit(), dateTimeText(run.run.created),
                     run.duration ? durationText(*run.duration) : QString()})},
            Tone::Quiet);
        writeNotes();
        say(summaryText(run), Tone::Plain, linksOf(run.run));
        CellTable::Entries failures;
        for (const Execution *job : run.latestJobs()) {
            const JobError *error = job->error();
            if (isFailure(job->outcome))
                failures.push_back({job->key(),
                                    {Cell::job(*job),
                                     {.text = error ? shortened(error->annotation.message, 400) : QString(),
                                      .note = jobSentence(*job)}}});
        }
        section(Tr::tr("Failed jobs"), tableOfEntries({{Tr::tr("Job")}, {Tr::tr("Error")}}, failures));
        if (!run.executions.empty())
            heading(2, Tr::tr("All jobs"));
        writeHeatmaps(explained);
    }

    void writePull(const PullSummary &summary)
    {
        const PullRequest &pull = summary.pull;
        heading(1, u"%1 #%2: %3"_s.arg(m_scope.project().name, QString::number(pull.number), pull.title));
        say({{},
             dotted({pullStateText(pull), pull.author, Tr::tr("%1 into %2").arg(pull.branchLabel(), pull.baseBranch),
                     shortHash(pull.head), pull.labels.join(u", "), checksText(summary)})},
            Tone::Quiet);
        writeNotes();
        say(holdUpsText(summary), Tone::Plain,
            {pullAnchor(m_scope.project(), pull.number), commitAnchor(m_scope.project(), pull.head)});
        // The jobs that passed are in the heatmaps.
        std::vector<PullCheck> checks = summary.checks;
        std::erase_if(checks, [](const PullCheck &check) { return check.link && check.outcome() >= Outcome::Passed; });
        section(Tr::tr("Checks"),
                tableOfEntries(tables::checkColumns(), tables::checkEntries(checks, pull.baseBranch)));
        if (summary.coverage) {
            const CoverageDiff diff = withNotes(*summary.coverage, pull);
            section(Tr::tr("Coverage %1").arg(diff.text()),
                    tableOfEntries(tables::totalsColumns(), tables::totalsEntries(diff)));
            say({{}, diff.provenance()}, Tone::Quiet);
        }
        CellTable::Entries deployments;
        for (const Deployment &deployment : summary.deployments)
            deployments.push_back(tables::deploymentEntry(deployment, &pull, m_scope.now));
        section(Tr::tr("Deployments"), tableOfEntries(tables::deploymentColumns(), deployments));
        for (const ExplainedRunPtr &run : m_report.explainedRuns) {
            heading(2, run->label());
            say(summaryText(*run), Tone::Plain, linksOf(run->run));
            writeHeatmaps(run);
        }
    }

    std::vector<Document::Block> &m_blocks;
    const ProjectReport &m_report;
    const Scope &m_scope;
};

void writeDigest(Document &document, const PeriodDigest &digest)
{
    std::vector<Document::Block> &blocks = document.blocks;
    blocks.emplace_back(Document::Heading{1, digest.title});
    blocks.emplace_back(Document::Paragraph{digest.state.headline, digest.state.detail});
    for (const auto &[title, entries, rest] : digest.sections) {
        blocks.emplace_back(Document::Heading{3, title});
        for (const auto &[words, links] : entries)
            blocks.emplace_back(Document::Paragraph{words.detail.isEmpty() ? words.headline : words.headline + u'.',
                                                    words.detail, Tone::Quiet, links, true});
        if (!rest.isEmpty())
            blocks.emplace_back(Document::Paragraph{.text = rest, .tone = Tone::Quiet, .isListItem = true});
    }
}

} // namespace

Document documentOf(std::span<const ProjectReport> reports)
{
    Document document;
    if (const std::optional<PeriodDigest> digest = PeriodDigest::of(reports))
        writeDigest(document, *digest);
    QStringList names;
    for (const ProjectReport &report : reports) {
        DocumentWriter(document, report).write();
        names.append(report.scope->project().name);
    }
    document.title = printable(dotted({Tr::tr("CI report"), listOf(names)}));
    if (!reports.empty())
        document.blocks.emplace_back(Document::Paragraph{
            {}, Tr::tr("Made by Runboard on %1.").arg(dateTimeText(reports.front().scope->now)), Tone::Quiet});
    return document;
}

} // namespace runboard
