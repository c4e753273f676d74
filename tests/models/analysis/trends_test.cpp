#include "models/analysis/history/trends.h"
#include "models/domain/projects/watched.h"
#include "tests/support/fixtures.h"
#include "tests/support/snapshot.h"
#include "tests/support/testing.h"
#include "views/drawing/timescale.h"

namespace runboard::test {

class TrendsTest : public QObject
{
    Q_OBJECT

private slots:
    void percentilesAreByNearestRank()
    {
        QCOMPARE(median({4s, 1s, 3s, 2s}), 2s);
        std::vector<Seconds> twenty;
        for (int value = 20; value > 0; --value)
            twenty.emplace_back(value);
        QCOMPARE(percentile(twenty, 95), 19s);
        QVERIFY(!median({}));
    }

    void countsByDayAndLeavesOutWhatIsUndecided()
    {
        StoredProject stored({run(1, {job(u"a"_s)}, noon - Days(2)), run(2, {job(u"a"_s, failed), job(u"b"_s)}),
                              run(3, {job(u"a"_s)}),
                              run(4, {job(u"a"_s, cancelled, {u"The run was canceled by @ana."_s})})});
        const Trends trends = must(stored.index.trends(stored.scope({.since = noon - Days(3)}), {}));
        QCOMPARE(trends.points.size(), 4);
        QVERIFY(!trends.points[2].results.rate() && !trends.points[2].median);
        const TrendPoint &today = trends.points[3];
        QCOMPARE(today.results.rate(), 0.5);
        QCOMPARE(today.median, 70s);
        QCOMPARE(today.timeLost.at(Cause::User), 60s);
        QCOMPARE(today.queueTimes.at(u"ubuntu-24.04"_s), 10s);

        const TrendPoint ofOneJob = must(stored.index.trends(stored.scope(), jobKey(u"1"_s, u"b"_s))).points.back();
        QCOMPARE(ofOneJob.results.rate(), 1.0);
        QCOMPARE(ofOneJob.median, 60s);
    }

    void aForksMainIsNotTheProjectsMain()
    {
        const Project project{.defaultBranch = u"main"_s};
        Run fromFork = run(1, {});
        fromFork.fork = u"visitor/app"_s;
        QVERIFY(!isWatched(fromFork, project));
        const auto countOn = [&](const QString &branch) {
            return StoredProject({fromFork}).scope({.branch = branch})->runCount();
        };
        QCOMPARE(countOn(u"main"_s), 0);
        QCOMPARE(countOn(u"visitor:main"_s), 1);
        fromFork.branch = u"patch-1"_s;
        QCOMPARE(countOn(u"patch-1"_s), 1);
    }

    void timeScalesUseRoundSteps()
    {
        const TimeScale scale{343s, 100, 686};
        QCOMPARE(scale.step(), 1min);
        QCOMPARE(scale.x(43s), 186);
        QCOMPARE(scale.x(1h), 786);
        QCOMPARE(TimeScale{}.x(0s), 0);
    }
};

RUNBOARD_TEST(TrendsTest)

} // namespace runboard::test

#include "trends_test.moc"
