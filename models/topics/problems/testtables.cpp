#include "models/topics/problems/testtables.h"

#include "models/analysis/errors/testnames.h"
#include "models/topics/problems/testtext.h"

namespace runboard {

namespace {

Cell testBlameCell(TestResults::Blame blame, const QString &baseBranch)
{
    // In the order of the enum.
    constexpr std::array<Mark, 4> marks{{{Glyph::Cross, Tone::Bad}, {Glyph::Cross, Tone::Quiet}, flakyMark, flakyMark}};
    Cell cell = Cell::pill(testBlameText(blame, baseBranch), marks.at(size_t(blame)));
    cell.value = int(blame);
    return cell;
}

} // namespace

Cell testStateCell(const TestSummary &test)
{
    Mark mark = markOf(test.results > 0 ? Outcome::Passed : Outcome::Skipped);
    if (test.state == ProblemState::Broken)
        mark = markOf(Outcome::Failed);
    else if (test.state == ProblemState::Flaky)
        mark = flakyMark;
    else if (test.state == ProblemState::FailedOnce)
        mark = {Glyph::Cross, Tone::Quiet};
    Cell cell = Cell::pill(testStateText(test), mark);
    cell.value = int(test.state);
    return cell;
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
              .value = failed + flaked,
              .style = CellStyle::Picture};
    for (const TestOutcome outcome : outcomes)
        cell.tiles.append(tones.at(size_t(outcome)));
    return cell;
}

Cell testTimeCell(Milliseconds duration)
{
    return {.text = testTimeText(duration), .value = qint64(duration.count())};
}

Table configurationTable(const TestDetail &detail)
{
    QList<QStringList> names;
    for (const TestDetail::Row &row : detail.rows)
        names.append(dotted({row.workflow, row.configuration}).split(u" · "_s));
    const auto isInAll = [&](const QString &part) {
        return std::ranges::all_of(names, [&](const QStringList &own) { return own.contains(part); });
    };

    Table table{{{Tr::tr("Configuration"), Fit::Wide}, {Tr::tr("Durations"), Fit::Picture, 85}}};
    for (const TestDetail::Row &row : detail.rows) {
        QStringList telling = names.at(std::ssize(table.rows));
        const QString whole = dotted(telling);
        telling.removeIf(isInAll);
        const Cell name{.text = telling.isEmpty() ? row.configuration : dotted(telling),
                        .note =
                            dotted({Tr::tr("%1 of %2 failed").arg(numberText(row.failures), numberText(row.results)),
                                    row.durations.empty() ? QString() : testTimeText(medianOf(row.durations))}),
                        .toolTip = whole,
                        .tiles = testTilesCell(row.tiles).tiles};
        Cell durations{.tone = Tone::Accent,
                       .toolTip = Tr::tr("The durations of its latest %n passes", nullptr, int(row.durations.size())),
                       .style = CellStyle::Picture};
        for (const Milliseconds duration : row.durations)
            durations.bars.append(int(std::min<qint64>(duration.count() + 1, 1 << 24)));
        table.add(whole, {name, durations});
    }
    return table;
}

Table testFailureTable(const TestDetail &detail, const Scope &scope)
{
    QStringList names;
    std::ranges::transform(detail.failures, std::back_inserter(names), &TestDetail::Failure::job);
    names = distinguishingNames(names);
    Table table{{{Tr::tr("Job"), Fit::Wide}, {Tr::tr("When"), Fit::Number}}};
    for (const TestDetail::Failure &each : detail.failures) {
        Cell job{.text = names.at(std::ssize(table.rows)),
                 .mark = each.passedOnRetry ? flakyMark : markOf(Outcome::Failed),
                 .note = dotted(
                     {each.run.label(), each.pullRequest ? u"#%1"_s.arg(*each.pullRequest) : each.branch, each.cause})};
        job.toolTip = each.job + u'\n' + job.note;
        table.add(each.run.id.value + u'/' + each.job, {job, Cell::age(each.run.created, scope.now)},
                  {.project = scope.project().id, .run = Link{each.run.id, each.id}});
    }
    return table;
}

Table runTestTable(const TestResults &results, const RunId &run)
{
    Table table{{{Tr::tr("Test"), Fit::Wide}, {Tr::tr("Message"), Fit::Wide, 90}, {Tr::tr("Verdict")}}};
    const auto cellsOf = [&](const Cell &title, const TestResults::Failure &failure) {
        return QList<Cell>{
            title, {.text = failure.cause, .tone = Tone::Quiet}, testBlameCell(failure.blame, results.baseBranch)};
    };
    for (const TestResults::Test &test : results.tests) {
        const QString key = QString::number(table.rows.size());
        Table jobs;
        for (const TestResults::Failure &failure : test.failures)
            jobs.add(key + u'/' + QString::number(jobs.rows.size()), cellsOf({.text = failure.cell}, failure),
                     failure.job ? Place::ofRun({run, failure.job}) : Place());
        const Cell title{.text = splitTestName(test.name).second,
                         .note = test.cells > 1 && test.stillFailing() > 0
                             ? Tr::tr("in %1 of %2").arg(test.stillFailing()).arg(test.cells)
                             : QString(),
                         .toolTip = test.name};
        table.add(key, cellsOf(title, test.failures.front())).children = [rows = jobs.rows] { return rows; };
    }
    return table;
}

} // namespace runboard
