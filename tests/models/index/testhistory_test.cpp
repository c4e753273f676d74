#include "models/store/testresults.h"
#include "tests/support/fakecodehost.h"
#include "tests/support/snapshot.h"
#include "tests/support/stories.h"
#include "tests/support/testing.h"

namespace runboard::test {

class TestHistoryTest : public QObject
{
    Q_OBJECT

    /// Collects runs with their reports, and stores them.
    struct Writer
    {
        /// `byJob` has the tests of each job, which fails if one of them does. A job with none is cancelled.
        Run &add(const std::map<QString, std::vector<TestCase>> &byJob)
        {
            std::vector<Job> jobs;
            std::vector<TestReport> own;
            for (const auto &[name, tests] : byJob) {
                jobs.push_back(job(name,
                                   tests.empty()                                       ? cancelled
                                       : std::ranges::any_of(tests, &TestCase::failed) ? failed
                                                                                       : passed));
                own.push_back({{.artifactId = name, .name = name}, tests});
            }
            const qint64 number = std::ssize(runs) + 1;
            reports.emplace_back(runs.emplace_back(run(number, jobs, noon - 400h + number * 1h)).id, own);
            return runs.back();
        }

        StoredProject &store()
        {
            stored.save(runs);
            must(store::saveTestReports(stored.database, stored.id, reports));
            return stored;
        }

        TestList tests() { return must(store().index.tests({stored.scope()}, {})); }

        std::vector<Run> runs;
        std::vector<store::RunReports> reports;
        StoredProject stored;
    };

    static TestCase result(const QString &name, bool fails, const QString &message = u"boom"_s)
    {
        return {name, fails ? TestCase::State::Failed : TestCase::State::Passed, message};
    }

    static void intoPull(Run &own, qint64 number)
    {
        own = runOf(pullRequest(number, own.commit, {}, noon), own);
        own.pullRequest = number;
    }

    /// One run in which each test is in a random shard of each system, and fails where `failsOn` says.
    static Run &addShuffled(Writer &writer, QRandomGenerator &dice, const QMap<QString, QString> &failsOn)
    {
        std::map<QString, std::vector<TestCase>> byJob;
        for (const QString &system : {u"linux"_s, u"windows"_s}) {
            const auto nameOf = [&](int shard) { return u"test (%1, %2, 2)"_s.arg(system).arg(shard); };
            for (const int shard : {1, 2})
                byJob[nameOf(shard)].push_back(result(u"steady%1"_s.arg(shard), false));
            for (const auto [test, where] : failsOn.asKeyValueRange())
                byJob[nameOf(dice.bounded(1, 3))].push_back(result(test, where.contains(system)));
        }
        return writer.add(byJob);
    }

private slots:
    void plantedTestsAreToldApart()
    {
        for (quint32 seed = 0; seed < 25; ++seed) {
            QRandomGenerator dice(seed);
            Writer writer;
            constexpr int length = 60;
            const int brokenFrom = length - dice.bounded(2, 20);
            const int bugFrom = dice.bounded(5, 30);
            const int bugTo = bugFrom + dice.bounded(2, 10);
            const int gap = dice.bounded(4, 9);
            for (int step = 0; step < length; ++step) {
                const auto on = [](bool fails, const QString &system) { return fails ? system : QString(); };
                QMap<QString, QString> failsOn{
                    {u"broken"_s, on(step >= brokenFrom, u"windows"_s)},
                    {u"flaky"_s, on(step % gap == 1, dice.bounded(2) == 0 ? u"linux"_s : u"windows"_s)},
                    {u"repaired"_s, on(step < 24 && step % 4 == 2, u"linux"_s)},
                    {u"fixed"_s, on(step >= bugFrom && step < bugTo, u"linux windows"_s)},
                    {u"ofAPull"_s, {}}};
                addShuffled(writer, dice, failsOn);
                if (step % 3 != 0)
                    continue;
                // One pull request breaks a test, mends it and breaks it again. It inherits what main has.
                failsOn[u"ofAPull"_s] = on(step == 0 || dice.bounded(2) == 0, u"linux"_s);
                failsOn[u"flaky"_s].clear();
                intoPull(addShuffled(writer, dice, failsOn), 7);
            }
            QStringList states;
            for (const TestSummary &test : writer.tests().tests)
                states.append(test.name + u':' + testStateKey(test.state));
            states.sort();
            QVERIFY2(states.join(u' ')
                         == u"broken:broken fixed:recovered flaky:flaky ofAPull:failed repaired:recovered",
                     qPrintable(u"seed %1: %2"_s.arg(seed).arg(states.join(u' '))));
        }
    }

    void aPassElsewhereOrAnAbsenceEndsNoStreak()
    {
        Writer writer;
        for (int step = 0; step < 9; ++step)
            writer.add(
                {{u"t (linux)"_s, {result(u"a"_s, false)}},
                 {u"t (macos)"_s, {result(u"a"_s, false)}},
                 {u"t (windows)"_s, step % 2 == 1 ? std::vector<TestCase>() : std::vector{result(u"a"_s, true)}}});
        const TestSummary test = writer.tests().tests.at(0);
        QVERIFY(test.state == ProblemState::Broken && test.failures == 5 && test.results == 23);
        QCOMPARE(test.axes.value(0).second, u"windows");

        const TestDetail detail = must(writer.stored.index.test(writer.stored.scope(), u"a"_s));
        QCOMPARE(detail.rows.size(), 3);
        QCOMPARE(detail.rows[0].tiles.mid(0, 3), (QList{TestOutcome::Failed, TestOutcome::None, TestOutcome::Failed}));
        QCOMPARE(detail.causes, (std::vector{std::pair(u"boom"_s, 5)}));
    }

    void aDeletedTestIsNeitherBrokenNorRecovered()
    {
        Writer writer;
        for (int step = 0; step < 12; ++step)
            writer.add({{u"t"_s, {step < 3 ? result(u"a"_s, true) : result(u"b"_s, false)}}});
        const TestSummary test = writer.tests().tests.at(0);
        QVERIFY(test.state == ProblemState::FailedOnce && test.results == 3);
    }

    void aRunsFailureIsExcusedOnlyByTheSameCause()
    {
        Writer writer;
        for (int step = 0; step < 11; ++step)
            writer.add({{u"t"_s,
                         {result(u"flake"_s, step % 3 == 1 && step < 9), result(u"other"_s, step % 3 == 1 && step < 9),
                          result(u"base"_s, step >= 9)}}});
        intoPull(writer.add({{u"t"_s,
                              {result(u"flake"_s, true), result(u"other"_s, true, u"a real bug"_s),
                               result(u"base"_s, true)}}}),
                 7);
        StoredProject &stored = writer.store();
        std::vector<std::pair<QString, TestResults::Blame>> blames;
        for (const TestResults::Test &test : must(stored.index.testsOfRun(stored.id, writer.runs.back().id)).tests)
            blames.emplace_back(test.name, test.failures.at(0).blame);
        using enum TestResults::Blame;
        QCOMPARE(blames,
                 (std::vector{std::pair(u"other"_s, New), std::pair(u"base"_s, BrokenOnBase),
                              std::pair(u"flake"_s, Flaky)}));
    }

    void aTestThatBecameSlowerGoesBeforeOneThatIsSlow()
    {
        Writer writer;
        for (int step = 0; step < 20; ++step)
            writer.add({{u"t"_s,
                         {{.name = u"slow"_s, .duration = 60s + step * 100ms},
                          {.name = u"slower"_s, .duration = step < 10 ? 2s : 6s},
                          {.name = u"outlier"_s, .duration = step == 19 ? 90s : 1s}}}});
        StoredProject &stored = writer.store();
        const std::vector<SlowTest> tests = must(stored.index.slowTests({stored.scope()}, {}));
        QCOMPARE((QStringList{tests.at(0).name, tests.at(1).name}), (QStringList{u"slower"_s, u"slow"_s}));
        QVERIFY(std::chrono::abs(tests[0].median - 6s) < 6s * 0.035
                && std::chrono::abs(*tests[0].before - 2s) < 2s * 0.035);
        QVERIFY(!tests[1].before && !tests.at(2).before);
    }
};

RUNBOARD_TEST(TestHistoryTest)

} // namespace runboard::test

#include "testhistory_test.moc"
