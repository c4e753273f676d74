#include "models/items/testtables.h"

#include "models/analysis/errors/testnames.h"
#include "models/analysis/matrix/shortnames.h"
#include "models/domain/base/text.h"
#include "models/wording/testtext.h"

namespace runboard::tables {

namespace {

Cell testStateCell(const TestSummary &test)
{
    const Mark mark = test.state == ProblemState::Broken ? markOf(Outcome::Failed)
        : test.state == ProblemState::Flaky              ? flakyMark
        : test.state == ProblemState::FailedOnce         ? Mark{Glyph::Cross, Tone::Quiet}
                                                 : markOf(test.results > 0 ? Outcome::Passed : Outcome::Skipped);
    return {.text = testStateText(test),
            .value = int(test.state),
            .mark = mark,
            .tone = mark.tone,
            .style = CellStyle::Pill};
}

Cell testTilesCell(const QList<TestOutcome> &outcomes)
{
    constexpr std::array tones{Tone::Bad, Tone::Warning, Tone::Good, Tone::Plain};
    const auto failed = outcomes.count(TestOutcome::Failed);
    const auto flaked = outcomes.count(TestOutcome::Flaked);
    Cell cell{.text = Tr::tr("Stretches of runs: %1 with a failure, %2 with a pass on a retry, %3 clean")
                          .arg(failed)
                          .arg(flaked)
                          .arg(outcomes.count(TestOutcome::Passed)),
              .value = failed + flaked};
    for (const TestOutcome outcome : outcomes)
        cell.tiles.append(tones.at(size_t(outcome)));
    return cell;
}

QString projectNameIn(const ProjectNames &projects, ProjectId project)
{
    return projects.contains(project) ? projects.at(project) : QString();
}

Cell testTimeCell(Milliseconds duration)
{
    return {.text = testTimeText(duration), .value = qint64(duration.count())};
}

Cell testBlameCell(TestResults::Blame blame, const QString &baseBranch)
{
    using enum TestResults::Blame;
    const Mark mark = blame == New ? markOf(Outcome::Failed)
        : blame == BrokenOnBase    ? Mark{Glyph::Cross, Tone::Quiet}
                                   : flakyMark;
    return {.text = testBlameText(blame, baseBranch),
            .value = int(blame),
            .mark = mark,
            .tone = mark.tone,
            .style = CellStyle::Pill};
}

} // namespace

QString testRowKey(ProjectId project, const QString &key)
{
    return QString::number(qint64(project)) + u'/' + key;
}

QList<KeyedTreeModel::Column> testColumns()
{
    return {{Tr::tr("State")},    {Tr::tr("Test")},     {Tr::tr("Over the period"), Qt::AlignRight},
            {Tr::tr("Red runs")}, {Tr::tr("Fails in")}, {Tr::tr("Time lost"), Qt::AlignRight}};
}

CellTable::Entries testEntries(std::span<const TestSummary> tests, const ProjectNames &projects)
{
    CellTable::Entries entries;
    for (const TestSummary &test : tests) {
        const Summary lines = testLines(test);
        const Summary rate = testRate(test);
        entries.push_back({testRowKey(test.project, test.key),
                           {testStateCell(test),
                            {.text = lines.headline,
                             .note = dotted({projectNameIn(projects, test.project), lines.detail}),
                             .toolTip = test.name + u'\n' + lines.detail},
                            testTilesCell(test.tiles),
                            Cell::number(test.redRuns.size()),
                            {.text = rate.headline,
                             .value = double(test.failedRuns) / std::max(1, test.runs),
                             .note = rate.detail,
                             .toolTip = testEvidenceText(test)},
                            Cell::duration(test.timeLost > 0s ? std::optional(test.timeLost) : std::nullopt)}});
    }
    return entries;
}

QList<KeyedTreeModel::Column> slowTestColumns()
{
    return {{Tr::tr("Test")}, {Tr::tr("Change")}, {Tr::tr("Median")}};
}

CellTable::Entries slowTestEntries(std::span<const SlowTest> tests, const ProjectNames &projects)
{
    CellTable::Entries entries;
    for (const SlowTest &test : tests) {
        const auto [suite, name] = splitTestName(test.name);
        Cell median = testTimeCell(test.median);
        median.note = Tr::tr("of %n passes", nullptr, test.passes);
        const Cell change{.text = test.before ? Tr::tr("Slower, was %1").arg(testTimeText(*test.before)) : QString(),
                          .value = qint64((test.median - test.before.value_or(test.median)).count()),
                          .mark = test.before ? Mark{Glyph::Clock, Tone::Warning} : Mark(),
                          .tone = Tone::Warning};
        entries.push_back(
            {testRowKey(test.project, test.key),
             {{.text = printable(name),
               .note = printable(dotted({projectNameIn(projects, test.project), suite, test.configuration})),
               .toolTip = test.name},
              change,
              median}});
    }
    return entries;
}

QList<KeyedTreeModel::Column> testRowColumns()
{
    return {{Tr::tr("Configuration")},
            {Tr::tr("Runs, newest on the right"), Qt::AlignRight},
            {Tr::tr("Failed"), Qt::AlignRight},
            {Tr::tr("Durations")},
            {Tr::tr("Median"), Qt::AlignRight}};
}

CellTable::Entries testRowEntries(const TestDetail &detail)
{
    QStringList names;
    for (const TestDetail::Row &row : detail.rows)
        names.append(dotted({row.workflow, row.configuration}));
    QList<QStringList> parts;
    for (const QString &name : std::as_const(names))
        parts.append(name.split(u" · "_s));
    const auto isInAll = [&](const QString &part) {
        return std::ranges::all_of(parts, [&](const QStringList &own) { return own.contains(part); });
    };

    CellTable::Entries entries;
    for (const TestDetail::Row &row : detail.rows) {
        const QString &name = names.at(std::ssize(entries));
        QStringList telling = parts.at(std::ssize(entries));
        telling.removeIf(isInAll);
        Cell durations{.tone = Tone::Accent,
                       .toolTip = Tr::tr("Its latest %n passes", nullptr, int(row.durations.size()))};
        for (const Milliseconds duration : row.durations)
            durations.bars.append(int(std::min<qint64>(duration.count() + 1, 1 << 24)));
        entries.push_back({name,
                           {{.text = telling.isEmpty() ? row.configuration : dotted(telling), .toolTip = name},
                            testTilesCell(row.tiles),
                            {.text = Tr::tr("%1 of %2").arg(numberText(row.failures), numberText(row.results)),
                             .tone = row.failures > 0 ? Tone::Bad : Tone::Quiet},
                            durations,
                            row.durations.empty() ? Cell() : testTimeCell(medianOf(row.durations))}});
    }
    return entries;
}

QList<KeyedTreeModel::Column> testFailureColumns()
{
    return {{Tr::tr("Job")}, {Tr::tr("When"), Qt::AlignRight}};
}

CellTable::Entries testFailureEntries(const TestDetail &detail, Time now)
{
    QStringList names;
    std::ranges::transform(detail.failures, std::back_inserter(names), &TestDetail::Failure::job);
    names = distinguishingNames(names);
    CellTable::Entries entries;
    for (const TestDetail::Failure &each : detail.failures) {
        Cell job{.text = names.at(std::ssize(entries)),
                 .mark = each.passedOnRetry ? flakyMark : markOf(Outcome::Failed),
                 .note = dotted({each.run.label(),
                                 each.pullRequest ? Tr::tr("pull request #%1").arg(*each.pullRequest) : each.branch})};
        job.toolTip = QStringList{each.job, job.note, each.cause}.join(u'\n');
        entries.push_back(
            {each.run.id.value + u'/' + each.job, {job, Cell::age(each.run.created, now)}, Link{each.run.id, each.id}});
    }
    return entries;
}

QList<KeyedTreeModel::Column> runTestColumns()
{
    return {{Tr::tr("Test")}, {Tr::tr("Message")}, {Tr::tr("Verdict")}};
}

CellTable::Entries runTestEntries(const TestResults &results, const RunId &run)
{
    CellTable::Entries entries;
    for (const TestResults::Test &test : results.tests) {
        const QString key = QString::number(entries.size());
        const auto cellsOf = [&](const Cell &title, const TestResults::Failure &failure) {
            return QList<Cell>{
                title, {.text = failure.cause, .tone = Tone::Quiet}, testBlameCell(failure.blame, results.baseBranch)};
        };
        CellTable::Entries jobs;
        for (const TestResults::Failure &failure : test.failures)
            jobs.push_back({key + u'/' + QString::number(jobs.size()), cellsOf({.text = failure.cell}, failure),
                            failure.job ? std::optional(Link{run, failure.job}) : std::nullopt});
        const Cell title{.text = splitTestName(test.name).second,
                         .note = test.cells > 1 && test.stillFailing() > 0
                             ? Tr::tr("in %1 of %2").arg(test.stillFailing()).arg(test.cells)
                             : QString(),
                         .toolTip = test.name};
        entries.push_back({key, cellsOf(title, test.failures.front()), {}, {}, std::move(jobs)});
    }
    return entries;
}

} // namespace runboard::tables
