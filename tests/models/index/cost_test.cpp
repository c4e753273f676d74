#include "models/analysis/cost/costview.h"
#include "models/domain/base/text.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"

#include <QDoubleSpinBox>

namespace runboard::test {

/// Time, money and savings, from the server to the window and the command line.
class CostTest : public QObject
{
    Q_OBJECT

    static Job on(const QString &labels, Job job)
    {
        job.labels = labels;
        return job;
    }

    /// Its jobs take these times, and any further ones the last.
    static Run lasting(const std::vector<Seconds> &times, Run run)
    {
        for (size_t place = 0; place < run.jobs.size(); ++place) {
            Job &job = run.jobs[place];
            job.completed = *job.started + times[std::min(place, times.size() - 1)];
            run.updated = std::max(run.updated, *job.completed);
        }
        return run;
    }

    static Run onBranch(const QString &branch, Run run)
    {
        run.branch = branch;
        return run;
    }

    static CostView costOf(Sandbox &box)
    {
        Index index(box.directory());
        return must(index.cost(box.snapshot()->scope));
    }

    static Saving onlySavingOf(Sandbox &box)
    {
        box.sync();
        const std::vector<Saving> savings = costOf(box).savings;
        return savings.size() == 1 ? savings.front() : Saving{.workflow = u"%1 savings"_s.arg(savings.size())};
    }

private slots:
    void billsEachExecutionAtThePriceOfItsDay()
    {
        const Project project;
        const Prices prices(project);
        const int before = pricePeriodAt(noon - Days(365));
        QCOMPARE(prices.of(u"ubuntu-latest"_s, before), 0.008);
        QCOMPARE(prices.of(u"Ubuntu-Latest"_s, pricePeriodAt(noon)), 0.006);
        QCOMPARE(prices.of(u"xcode-27-xlarge"_s, pricePeriodAt(noon)), 0.102);
        QCOMPARE(prices.of(u"self-hosted, ubuntu-latest"_s, before), std::nullopt);
        QCOMPARE(prices.of(u"ubuntu-latest-16-cores"_s, before), std::nullopt);
        QCOMPARE(prices.of(u"ubuntu-latest"_s, pricePeriodOf({.isHosted = false}, noon)), std::nullopt);

        Sandbox box({lasting({61s, 5s, 600s},
                             run(1, {job(u"a"_s), on(u"macos-15"_s, job(u"b"_s)), on(u"gpu"_s, job(u"c"_s))}))});
        box.sync();
        const Spend total = costOf(box).total;
        QCOMPARE(total.usage.runnerTime, 666s);
        QCOMPARE(total.usage.billedMinutes, 13);
        QCOMPARE(total.usd, 2 * 0.006 + 0.062);
        QCOMPARE(total.unpricedTime, 600s);
    }

    void theUserPricesALabelInTheWindow()
    {
        Sandbox box({lasting({10min}, run(1, {on(u"self-hosted, GPU"_s, job(u"c"_s))}))});
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        user.open(Tab::Cost);
        VERIFY_CONTAINS(user.text(), u"on runners with no price");
        user.click(u"Set a price…"_s);
        user.find<QDoubleSpinBox>(u"Dollars a minute"_s)->setValue(0.25);
        user.click(u"OK"_s);
        VERIFY_CONTAINS(user.text(), u"An estimated $2.50 at list price.");
        QCOMPARE(costOf(box).total.unpricedTime, 0s);
    }

    void theCommandTakesPricesAndPrintsEachFormat()
    {
        FakeGitHub github;
        github->runs = {lasting({10min}, run(1, {on(u"self-hosted, gpu"_s, job(u"=c"_s))}, systemTime() - 1h))};
        Program program;
        program.useToken(github.host(), FakeGitHub::token);
        QCOMPARE(program({u"add"_s, github.address(), u"--price"_s, u"gpu"_s}).status, 2);
        QCOMPARE(program({u"add"_s, github.address(), u"--price"_s, u"GPU,self-hosted=0.5"_s}).status, 0);
        QCOMPARE(program({u"sync"_s}).status, 0);
        VERIFY_CONTAINS(program({u"cost"_s}).output, u"An estimated $5.00 at list price.");
        VERIFY_CONTAINS(program({u"cost"_s, u"--format"_s, u"csv"_s}).output, u"job,\"'=c\",\"CI\",600,10,5.000,0,0");
        const Json report = program.report();
        QCOMPARE(report["cost"]["usd"].number(), 5.0);
        QCOMPARE(report["runs"].items().at(0)["critical_path"].items().at(0)["runner_s"].number(), 600.0);
    }

    void countsWhatASupersededRunUsedAfterTheNextPush()
    {
        const auto push = [](int number, const QString &branch, Seconds after) {
            return onBranch(branch, lasting({50min}, run(number, {job(u"t"_s)}, noon - 5h + after)));
        };
        Sandbox box({push(1, u"topic"_s, 0s), push(2, u"topic"_s, 20min), push(3, u"main"_s, 30min),
                     push(4, u"main"_s, 40min)});
        const Saving saving = onlySavingOf(box);
        QCOMPARE(saving.kind, Saving::Kind::Superseded);
        QCOMPARE(saving.count, 1);
        QCOMPARE(saving.spend.usage.runnerTime, 30min + 10s);
    }

    void advisesATimeLimitOfTwiceTheLongestPass()
    {
        std::vector<Run> runs;
        runs.reserve(7);
        for (int number = 1; number <= 7; ++number)
            runs.push_back(
                lasting({number == 2 ? 360min : 15min},
                        run(number, {job(u"t"_s, number == 2 ? u"timed_out"_s : passed)}, noon - Days(8 - number))));
        Sandbox box(runs);
        const Saving saving = onlySavingOf(box);
        QCOMPARE(saving.kind, Saving::Kind::Timeout);
        QCOMPARE(saving.advised, 30min);
        QVERIFY(std::chrono::abs(saving.spend.usage.runnerTime - 330min) < 10min);
    }

    void countsRerunsOfFlakesAndLongRedSchedules()
    {
        Sandbox flaky({lasting({20min}, rerun(run(1, {job(u"t"_s, failed)}, noon - 3h), {job(u"t"_s)}))});
        const Saving reruns = onlySavingOf(flaky);
        QCOMPARE(reruns.kind, Saving::Kind::Flakes);
        QCOMPARE(reruns.spend.usage.runnerTime, 20min);
        QCOMPARE(costOf(flaky).total.usage.thrownAway, 20min);

        std::vector<Run> nights;
        nights.reserve(20);
        for (int number = 1; number <= 20; ++number)
            nights.push_back(
                startedBy(u"schedule"_s,
                          lasting({1h}, run(number, {job(u"t"_s, failed), job(u"u"_s)}, noon - Days(20 - number)))));
        Sandbox red(nights);
        const Saving paused = onlySavingOf(red);
        QCOMPARE(paused.kind, Saving::Kind::AlwaysRed);
        QCOMPARE(paused.jobs, QStringList{u"t"_s});
        QCOMPARE(paused.spend.usage.runnerTime, 20h);
    }

    void findsUnevenShardsOnThePath()
    {
        Sandbox box({lasting(
            {40min, 10min},
            run(1, {job(u"test (default, 1, 3)"_s), job(u"test (default, 2, 3)"_s), job(u"test (default, 3, 3)"_s)}))});
        const Saving saving = onlySavingOf(box);
        QCOMPARE(saving.kind, Saving::Kind::Shards);
        QCOMPARE(saving.wait, 20min);
    }

    void dropsOnlyCellsThatNeverCaughtAnythingAlone()
    {
        const QString loner = u"t (windows, debug)"_s;
        std::vector<Run> runs;
        runs.reserve(30);
        for (int number = 1; number <= 30; ++number) {
            std::vector<Job> jobs;
            for (const QString &system : {u"linux"_s, u"macos"_s, u"windows"_s}) {
                for (const QString &type : {u"debug"_s, u"release"_s}) {
                    const QString name = u"t (%1, %2)"_s.arg(system, type);
                    jobs.push_back(job(name, number % 3 != 0 && (number != 4 || name == loner) ? failed : passed));
                }
            }
            runs.push_back(onBranch(u"topic-%1"_s.arg(number), run(number, jobs, noon - (30 - number) * 12h)));
        }
        Sandbox box(runs);
        const Saving saving = onlySavingOf(box);
        QCOMPARE(saving.kind, Saving::Kind::Matrix);
        QCOMPARE(saving.jobs.size(), 3);
        QVERIFY(!saving.jobs.contains(loner));
        QCOMPARE(saving.cover.missed, 0);
        QCOMPARE(saving.spend.usage.runnerTime, 3 * 30 * 60s);

        Sandbox young({runs.end() - 6, runs.end()});
        young.sync();
        QVERIFY(costOf(young).savings.empty());
        QVERIFY(!costOf(young).unadvised.at(0).cover.hasEnoughFailures());
    }

    void aFaultyMachineTakesTheBlameFromItsJobs()
    {
        std::vector<Run> runs;
        runs.reserve(60);
        for (int number = 1; number <= 60; ++number) {
            Job test = job(u"t"_s, number % 5 == 0 ? failed : passed);
            test.runner = u"box-%1"_s.arg(number % 5);
            runs.push_back(run(number, {test}, noon - (60 - number) * 3h));
        }
        Sandbox box(runs);
        box.sync();
        const SnapshotPtr snapshot = box.snapshot();
        const auto count = [&](Finding::Kind kind) {
            return std::ranges::count(snapshot->findings, kind, &Finding::kind);
        };
        QCOMPARE(count(Finding::Kind::Runner), 1);
        QCOMPARE(count(Finding::Kind::Flaky), 0);
        // The branch is red all the same.
        QCOMPARE(std::get<Breakage>(std::ranges::find(snapshot->findings, Finding::Kind::Broken, &Finding::kind)->facts)
                     .faultyRunner,
                 u"box-0");
    }

    void theSampleShowsItAll()
    {
        const Json cost = Program().report({u"--demo"_s})["cost"];
        QVERIFY(cost["savings"].items().size() >= 5);
        QVERIFY(cost["unpriced_s"].number() > 0);
        QVERIFY(cost["machines"].items().at(0)["faulty"].isTrue());
    }
};

RUNBOARD_TEST(CostTest)

} // namespace runboard::test

#include "cost_test.moc"
