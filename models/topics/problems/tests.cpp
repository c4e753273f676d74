#include "models/topics/problems/tests.h"

#include "models/analysis/errors/testnames.h"
#include "models/topics/output/columns.h"
#include "models/topics/problems/problempage.h"
#include "models/topics/problems/testtables.h"
#include "models/topics/problems/testtext.h"
#include "models/topics/projects/scopetext.h"
#include "models/topics/trends/costtext.h"

namespace runboard {

namespace {

Columns<TestSummary> testColumns()
{
    using Test = const TestSummary &;
    const auto nameCell = [](Test test) {
        return Cell{.text = testLines(test).headline,
                    .note = testLines(test).detail,
                    .toolTip = test.name + u'\n' + test.cause};
    };
    const auto rateCell = [](Test test) {
        return Cell{.text = testRate(test).headline,
                    .value = double(test.failedRuns) / std::max(1, test.runs),
                    .note = testRate(test).detail,
                    .toolTip = testEvidenceText(test)};
    };
    return {
        {"name", "test", &TestSummary::name, Tr::tr("Test"), Fit::Wide, 0, nameCell},
        {"state", "state", [](Test test) { return Word{testStateKey(test.state)}; }, Tr::tr("State"), Fit::Badge, 0,
         testStateCell},
        {.title = Tr::tr("Over the period"),
         .fit = Fit::Picture,
         .hideBelow = 140,
         .cell = [](Test test) { return testTilesCell(test.tiles); }},
        {"failures", "failures", &TestSummary::failures},
        {"results", "results", &TestSummary::results},
        {.key = "inferred_passes", .value = &TestSummary::inferredPasses},
        {.key = "passes_on_retry", .value = &TestSummary::passesOnRetry},
        {.key = "runs", .value = &TestSummary::runs},
        {"red_runs", "red_runs", [](Test test) { return test.redRuns.size(); }, Tr::tr("Red runs"), Fit::Number},
        {.key = "failed_runs",
         .value = &TestSummary::failedRuns,
         .title = Tr::tr("Fails in"),
         .hideBelow = 100,
         .cell = rateCell},
        {"lost_s", "lost_s", &TestSummary::timeLost, Tr::tr("Time lost"), Fit::Number, 115,
         [](Test test) { return runnerTimeCell(test.timeLost); }},
        {"first_failed", "first_failed_utc", &TestSummary::firstFailed},
        {"last_failed", "last_failed_utc", &TestSummary::lastFailed},
        {.key = "axes", .value = [](Test test) { return Value::ofAxes(test.axes); }},
        {.key = "configurations", .value = &TestSummary::failingConfigurations},
        {"message", "message", &TestSummary::cause},
    };
}

Columns<SlowTest> slowTestColumns()
{
    using Test = const SlowTest &;
    const auto nameCell = [](Test test) {
        const auto [suite, name] = splitTestName(test.name);
        return Cell{.text = name, .note = dotted({suite, test.configuration}), .toolTip = test.name};
    };
    const auto changeOf = [](Test test) {
        if (!test.before)
            return Cell{.value = qint64(0)};
        return Cell{.text = Tr::tr("Slower"),
                    .value = qint64((test.median - *test.before).count()),
                    .mark = {Glyph::Clock, Tone::Warning},
                    .tone = Tone::Warning,
                    .note = Tr::tr("was %1").arg(testTimeText(*test.before))};
    };
    return {
        {.key = "name", .value = &SlowTest::name, .title = Tr::tr("Test"), .fit = Fit::Wide, .cell = nameCell},
        {.key = "configuration", .value = &SlowTest::configuration},
        {.key = "earlier_median_ms",
         .value = [](Test test) { return test.before ? Value(qint64(test.before->count())) : Value(); },
         .title = Tr::tr("Change"),
         .cell = changeOf},
        {.key = "median_ms",
         .value = [](Test test) { return qint64(test.median.count()); },
         .title = Tr::tr("Median"),
         .fit = Fit::Number,
         .cell = [](Test test) { return testTimeCell(test.median); }},
        {.key = "passes", .value = &SlowTest::passes},
    };
}

template <typename Test>
Table testTable(Columns<Test> columns, const std::vector<Test> &tests, const Question &question)
{
    const auto detail = [](Index &index, const ScopePtr &scope, const Test &test, size_t most) {
        return problemPage(index, {.scopes = {scope}, .test = test.name}, most);
    };
    TableBuilder<Test> rows({std::move(columns), &Test::key, {}, detail}, question.scopes);
    for (const Test &test : tests)
        rows.add(test, scopeOf(question.scopes, test.project));
    return std::move(rows.table);
}

Answer failingTestsAnswer(TestList list, const TestChoice &choice, const Question &question)
{
    Answer answer{.summary = testsSummary(list, choice, question.projects()),
                  .table = testTable(testColumns(), list.tests, question),
                  .isSearched = true};
    answer.table.omitted = list.count() - std::ssize(list.tests);
    const bool isWhole = list.unreadLogs + list.unscannedRuns + list.unreadableReports == 0
        && std::ranges::all_of(question.scopes, [](const ScopePtr &scope) { return gapNotes(*scope).isEmpty(); });
    if (isWhole && list.reportedTests > 0 && choice.search.isEmpty())
        answer.ifEmpty = Outcome::Passed;
    if (question.purpose != Question::Purpose::Data)
        return answer;

    answer.csv = csvRows(testColumns(), list.tests);
    std::erase_if(list.tests, [](const TestSummary &test) { return test.failures == 0; });
    answer.members = {{"unread_logs", list.unreadLogs},
                      {"tests", objectsOf(testColumns(), list.tests)},
                      {"test_sources",
                       Members{{"reported_tests", list.reportedTests},
                               {"unscanned_runs", list.unscannedRuns},
                               {"unreadable_reports", list.unreadableReports},
                               {"latest_problem", list.latestProblem}}}};
    return answer;
}

} // namespace

QStringList testListTitles()
{
    return {Tr::tr("Failing"), Tr::tr("Slowest")};
}

QByteArrayList testCsvNames()
{
    return csvNames(testColumns());
}

Result<Answer> testsAnswer(Index &index, const Question &question)
{
    constexpr size_t mostSlowTestsReported = 10;
    // For a person, a search also finds the tests that have not failed.
    const TestChoice choice{question.search, question.purpose != Question::Purpose::Data, question.most};
    if (question.list == 1) {
        return index.slowTests(question.scopes, choice).map([&](const std::vector<SlowTest> &tests) {
            Answer answer{.summary = slowTestsSummary(tests, choice),
                          .table = testTable(slowTestColumns(), tests, question),
                          .isSearched = true};
            answer.table.omitted = int(tests.size() == choice.most);
            return answer;
        });
    }
    Result<Answer> answer = index.tests(question.scopes, choice).map([&](TestList list) {
        return failingTestsAnswer(std::move(list), choice, question);
    });
    if (!answer || question.purpose == Question::Purpose::Window)
        return answer;
    return index.slowTests(question.scopes, {.search = choice.search, .most = mostSlowTestsReported})
        .map([&](const std::vector<SlowTest> &slow) {
            answer->members.push_back({"slow_tests", objectsOf(slowTestColumns(), slow)});
            answer->more.addTable(Tr::tr("Slow tests"), testTable(slowTestColumns(), slow, question));
            return std::move(*answer);
        });
}

} // namespace runboard
