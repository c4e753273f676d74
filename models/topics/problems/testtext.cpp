#include "models/topics/problems/testtext.h"

#include "models/analysis/errors/testnames.h"
#include "models/domain/projects/hosts.h"
#include "models/topics/problems/errortext.h"
#include <QLocale>

namespace runboard {

namespace {

QString whereItFails(const TestSummary &test)
{
    QStringList values;
    for (const auto &[axis, value] : test.axes)
        values.append(value);
    if (!values.isEmpty())
        return Tr::tr("only on %1").arg(values.join(u' '));
    const QStringList &configurations = test.failingConfigurations;
    if (configurations.size() > 1)
        return Tr::tr("in %n configurations", nullptr, int(configurations.size()));
    return configurations.isEmpty() ? QString() : Tr::tr("in %1").arg(configurations.first());
}

QString whenItFails(const TestSummary &test)
{
    if (test.brokenSince)
        return Tr::tr("since %1").arg(dayText(toLocal(*test.brokenSince).date()));
    if (!test.lastFailed)
        return {};
    const QString day = dayText(toLocal(*test.lastFailed).date());
    if (test.state == ProblemState::Recovered)
        return Tr::tr("clean for %Ln runs, since %1", nullptr, test.cleanRuns).arg(day);
    const QString place = test.onlyPull ? Tr::tr("only in #%1").arg(*test.onlyPull)
        : test.onlyBranch.isEmpty()     ? QString()
                                        : Tr::tr("only on the branch %1").arg(test.onlyBranch);
    return dotted({place,
                   test.passesOnRetry > 0 ? Tr::tr("%Ln passes on a retry", nullptr, test.passesOnRetry)
                                          : Tr::tr("last on %1").arg(day)});
}

QString testCountsHeadline(const TestList &list)
{
    const int broken = list.count(ProblemState::Broken);
    const int flaky = list.count(ProblemState::Flaky);
    if (broken > 0 && flaky > 0)
        return Tr::tr("%1 and %2.")
            .arg(Tr::tr("%Ln tests are broken", nullptr, broken), Tr::tr("%Ln are flaky", nullptr, flaky));
    if (broken > 0)
        return Tr::tr("%Ln tests are broken", nullptr, broken) + u'.';
    if (flaky > 0)
        return Tr::tr("%Ln tests are flaky.", nullptr, flaky);
    if (list.count() > 0)
        return Tr::tr("%Ln tests failed, and none is known to be broken or flaky.", nullptr, list.count());
    return list.reportedTests > 0 ? Tr::tr("No test is known to have failed.") : Tr::tr("No test results are known.");
}

QString unscannedText(int count, const std::vector<Project> &projects)
{
    if (count == 0)
        return {};
    const auto lacksToken = [](const Project &project) {
        return project.abilities.downloadsNeedToken && project.marks.credential == Token().fingerprint();
    };
    const auto isOff = [](const Project &project) { return project.preferences.downloads == Downloads::None; };
    if (std::ranges::any_of(projects, isOff))
        return Tr::tr("Reports are not read, as downloads are off in the project's settings.");
    return std::ranges::any_of(projects, lacksToken)
        ? Tr::tr("The service gives reports only with a token.")
        : Tr::tr("%Ln runs have not been searched for reports yet.", nullptr, count);
}

} // namespace

QString testStateText(const TestSummary &test)
{
    switch (test.state) {
    case ProblemState::Broken:
        return Tr::tr("Broken");
    case ProblemState::Flaky:
        return Tr::tr("Flaky");
    case ProblemState::Recovered:
        return Tr::tr("Recovered");
    case ProblemState::FailedOnce:
        return test.firstFailed == test.lastFailed ? Tr::tr("Failed once") : Tr::tr("Failed");
    case ProblemState::Passed:
        break;
    }
    return test.results > 0 ? Tr::tr("Passed") : Tr::tr("Not run");
}

QString testTimeText(Milliseconds duration)
{
    if (duration >= 10s)
        return durationText(std::chrono::round<Seconds>(duration));
    return duration < 1s ? Tr::tr("%1 ms").arg(duration.count())
                         : Tr::tr("%1s").arg(QLocale().toString(double(duration.count()) / 1000, 'f', 1));
}

Summary testsSummary(const TestList &list, const TestChoice &choice, const std::vector<Project> &projects)
{
    const QString sources = list.reportedTests > 0
        ? Tr::tr("Reports have results of %Ln tests.", nullptr, list.reportedTests)
        : Tr::tr("No report was found, so only tests that fail in a log are known.");
    const QString problems = list.unreadableReports == 0
        ? QString()
        : Tr::tr("%Ln reports could not be read, as in %1", nullptr, list.unreadableReports)
              .arg(shortened(list.latestProblem, 200));
    return {choice.search.isEmpty() ? testCountsHeadline(list) : Tr::tr("%Ln tests match.", nullptr, list.count()),
            sentences({list.runsRedByFlakes > 0 ? Tr::tr("Flakes turned %Ln runs red.", nullptr, list.runsRedByFlakes)
                                                : QString(),
                       sources, unscannedText(list.unscannedRuns, projects), unreadLogsText(list.unreadLogs, projects),
                       problems})};
}

QString testHistoryText(const TestSummary &test)
{
    return printable(dotted({whenItFails(test), whereItFails(test)}));
}

Summary testLines(const TestSummary &test)
{
    const auto [suite, name] = splitTestName(test.name);
    return {printable(name), printable(dotted({testHistoryText(test), suite}))};
}

Summary testRate(const TestSummary &test)
{
    if (test.state == ProblemState::Broken || test.runs == 0)
        return {u"–"_s};
    if (test.failures == test.results)
        return {u"–"_s, Tr::tr("only failures known")};
    const bool isOver = test.state == ProblemState::Recovered && test.failedRuns > 0;
    const int runs = isOver ? test.runs - test.cleanRuns : test.runs;
    const QString rate = percentText(double(test.failedRuns) / runs);
    return {isOver ? Tr::tr("was %1").arg(rate) : rate, Tr::tr("of %Ln runs", nullptr, runs)};
}

QString testEvidenceText(const TestSummary &test)
{
    if (test.results == 0)
        return Tr::tr("It has no result in the runs in view.");
    if (test.failures == test.results)
        return Tr::tr("Only failures are known: %Ln of them.", nullptr, test.failures);
    const QString counts = Tr::tr("%1 of %Ln results failed.", nullptr, test.results).arg(numberText(test.failures));
    if (test.inferredPasses == test.results - test.failures)
        return sentences(
            {counts, Tr::tr("No report lists a pass of it, so it is taken to have passed whenever its job did.")});
    return sentences({counts,
                      test.inferredPasses > 0
                          ? Tr::tr("%Ln are passes of jobs that left no report.", nullptr, test.inferredPasses)
                          : QString()});
}

Summary slowTestsSummary(std::span<const SlowTest> tests, const TestChoice &choice)
{
    if (tests.empty())
        return {choice.search.isEmpty() ? Tr::tr("No durations are known.")
                                        : Tr::tr("No test with a duration matches."),
                Tr::tr("They come from the test reports of the runs in view.")};
    const auto slower = int(std::ranges::count_if(tests, [](const SlowTest &test) { return test.before.has_value(); }));
    return {slower == 0 ? Tr::tr("No test has become slower.")
                : size_t(slower) < choice.most
                ? Tr::tr("%Ln tests have become slower.", nullptr, slower)
                : Tr::tr("At least %1 tests have become slower.").arg(numberText(slower)),
            Tr::tr("Each test's latest passes in one configuration are compared with its first ones in the period.")};
}

Summary runTestsSummary(const TestResults &results)
{
    const auto countOf = [&](TestResults::Blame blame) {
        return int(std::ranges::count(results.tests, blame,
                                      [](const TestResults::Test &test) { return test.failures.front().blame; }));
    };
    const int retried = countOf(TestResults::Blame::PassedOnRetry);
    const int failing = int(results.tests.size()) - retried;
    const int fresh = countOf(TestResults::Blame::New);
    const QString verdict = failing > 0 ? Tr::tr("%Ln tests fail.", nullptr, failing)
        : results.reports > 0           ? Tr::tr("No test in the reports fails.")
        : retried == 0                  ? Tr::tr("No test results are known for this run.")
                                        : QString();
    const QString counts = results.reports == 0
        ? Tr::tr("No report was found, so only tests that fail in a log are known.")
        : Tr::tr("%1 results in %Ln reports, %2 skipped.", nullptr, results.reports)
              .arg(numberText(results.counts.all), numberText(results.counts.skipped));
    return {sentences({verdict, fresh > 0 && fresh < failing ? Tr::tr("%Ln are new.", nullptr, fresh) : QString(),
                       retried > 0 ? Tr::tr("%Ln passed on a retry.", nullptr, retried) : QString()}),
            sentences({counts,
                       results.problems.isEmpty() ? QString() : Tr::tr("Not read: %1").arg(listOf(results.problems))})};
}

QString testBlameText(TestResults::Blame blame, const QString &baseBranch)
{
    switch (blame) {
    case TestResults::Blame::New:
        return Tr::tr("New");
    case TestResults::Blame::BrokenOnBase:
        return Tr::tr("Broken on %1").arg(printable(baseBranch));
    case TestResults::Blame::Flaky:
        return Tr::tr("Flaky");
    case TestResults::Blame::PassedOnRetry:
        break;
    }
    return Tr::tr("Passed on a retry");
}

} // namespace runboard
