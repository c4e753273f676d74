#include "views/reports/testreport.h"

#include "models/analysis/runs/reportedtests.h"
#include "models/domain/base/text.h"
#include "models/wording/testtext.h"
#include "views/reports/csvcells.h"
#include "views/reports/findingjson.h"
#include "views/reports/texttable.h"

namespace runboard {

namespace {

using namespace reportjson;

JsonValue testJson(const TestSummary &test)
{
    return {{"name", json(test.name)},
            {"state", json(testStateKey(test.state))},
            {"failures", test.failures},
            {"results", test.results},
            {"inferred_passes", test.inferredPasses},
            {"passes_on_retry", test.passesOnRetry},
            {"runs", test.runs},
            {"failed_runs", test.failedRuns},
            {"red_runs", test.redRuns.size()},
            {"lost_s", json(test.timeLost)},
            {"first_failed", json(test.firstFailed)},
            {"last_failed", json(test.lastFailed)},
            {"axes", leavesJson(test.axes)},
            {"configurations", json(test.failingConfigurations)},
            {"message", json(test.cause)}};
}

JsonValue slowTestJson(const SlowTest &test)
{
    return {{"name", json(test.name)},
            {"configuration", json(test.configuration)},
            {"median_ms", test.median.count()},
            {"earlier_median_ms", test.before ? JsonValue(test.before->count()) : JsonValue()},
            {"passes", test.passes}};
}

QByteArray testCsvRow(const Project &project, const TestSummary &test)
{
    return QStringList{csvText(project.name),
                       csvText(test.name),
                       testStateKey(test.state),
                       QString::number(test.failures),
                       QString::number(test.results),
                       QString::number(test.redRuns.size()),
                       QString::number(test.timeLost.count()),
                       csvTime(test.firstFailed),
                       csvTime(test.lastFailed),
                       csvText(test.cause)}
               .join(u',')
               .toUtf8()
        + "\r\n";
}

} // namespace

void writeTestsJson(JsonWriter &writer, const TestList &list, std::span<const SlowTest> slow)
{
    writer.beginArray("tests");
    for (const TestSummary &test : list.tests) {
        if (test.failures > 0)
            writer.write(testJson(test));
    }
    writer.end();
    writer.write(jsonArray(slow, slowTestJson), "slow_tests");
    writer.write({{"reported_tests", list.reportedTests},
                  {"unscanned_runs", list.unscannedRuns},
                  {"unreadable_reports", list.unreadableReports},
                  {"latest_problem", json(list.latestProblem)}},
                 "test_sources");
}

JsonValue runTestsJson(const ExplainedRun &run)
{
    if (run.run.testReports.empty())
        return {};
    JsonValue problems = JsonValue::array();
    for (const StoredReport &report : run.run.testReports) {
        if (!report.problem.isEmpty())
            problems.push_back({{"artifact", json(report.origin.name)},
                                {"path", json(report.origin.path)},
                                {"cause", json(report.problem)}});
    }
    const TestCounts counts = reportedCounts(run);
    return {{"tests", counts.all},   {"failures", counts.failures}, {"errors", counts.errors},
            {"flaky", counts.flaky}, {"skipped", counts.skipped},   {"unreadable", problems}};
}

QStringList testsText(const TestList &list, std::span<const SlowTest> slow, const TestChoice &choice,
                      const Scope &scope)
{
    QStringList lines{QString(), Tr::tr("Tests"), u"  "_s + testsSummary(list, choice, {scope.project()}).text()};
    const std::span listed = std::span(list.tests).first(std::min(list.tests.size(), ProjectReport::mostListed));
    QList<QStringList> rows;
    for (const TestSummary &test : listed) {
        rows.append({testStateText(test), testRate(test).text(), test.name});
        rows.append(
            {{},
             {},
             dotted({test.redRuns.isEmpty() ? QString() : Tr::tr("%Ln red runs", nullptr, int(test.redRuns.size())),
                     testHistoryText(test), test.cause})});
    }
    lines += textTable(rows, u"  "_s);
    if (const qsizetype more = list.count() - std::ssize(listed); more > 0)
        lines.append(Tr::tr("  and %1 more; --format json lists all").arg(numberText(more)));

    rows.clear();
    for (const SlowTest &test : slow)
        rows.append({slowTestText(test), test.name, test.configuration});
    return rows.isEmpty() ? lines : lines << QString() << Tr::tr("Slow tests") << textTable(rows, u"  "_s);
}

ReportPart testsPart(Index &index, const TestChoice &choice)
{
    const auto ask = [&index, choice](const ScopePtr &scope) -> Result<ReportPart::Writers> {
        Result<TestList> found = index.tests({scope}, choice);
        const Result<std::vector<SlowTest>> slow = found.and_then([&](const TestList &) {
            return index.slowTests({scope}, {.search = choice.search, .most = ProjectReport::mostSlowTests});
        });
        if (!slow)
            return failure(slow.error());
        const auto list = std::make_shared<const TestList>(std::move(*found));
        const auto writeMembers = [list, slow](JsonWriter &writer) {
            writer.write(list->unreadLogs, "unread_logs");
            writeTestsJson(writer, *list, *slow);
        };
        const auto writeRows = [list, scope](const Output &output) {
            for (const TestSummary &test : list->tests)
                output(testCsvRow(scope->project(), test));
        };
        return ReportPart::Writers{writeMembers, writeRows,
                                   [list, slow, choice, scope] { return testsText(*list, *slow, choice, *scope); }};
    };
    return {"project,test,state,failures,results,red_runs,lost_s,first_failed_utc,last_failed_utc,message", ask};
}

} // namespace runboard
