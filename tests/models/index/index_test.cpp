#include "models/providers/registry.h"
#include "models/store/projects.h"
#include "models/store/sqlconnection.h"
#include "tests/support/sandbox.h"
#include "tests/support/stories.h"
#include "tests/support/testing.h"

#include <QRandomGenerator>
#include <future>

namespace runboard::test {

class IndexTest : public QObject
{
    Q_OBJECT

    static QList<QByteArray> linesOf(Index &index, const StoredProject &stored, const Filter &filter = {})
    {
        return reportText(u"json"_s, index, must(index.scope(stored.id, filter, stored.now))).split('\n');
    }

    /// As a copy of the store says it, which has never had an index.
    static QList<QByteArray> rebuiltLinesOf(const StoredProject &stored, const Filter &filter = {})
    {
        const QTemporaryDir copy;
        const DataDirectory directory(copy.path(), vocabularyOf);
        SqlConnection(stored.directory.storeFile().toStdString())
            .exec("VACUUM INTO '" + directory.storeFile().toStdString() + '\'');
        Index index(directory);
        return linesOf(index, stored, filter);
    }

    /// Over several long spans, with annotations, pull requests, followers and a second workflow.
    static std::vector<Run> variedHistory(QRandomGenerator &random, int count)
    {
        const QStringList messages{u"boom"_s, u"The run was canceled by @ana."_s, u"Input 'a' is deprecated"_s,
                                   u"Input 'b' is deprecated"_s, u"disk is full"_s};
        std::vector<Run> runs = randomHistory(random, count, noon);
        for (Run &each : runs) {
            const Seconds earlier = 21h * (count - each.number);
            for (Time *time : {&each.created, &each.updated, &*each.started})
                *time -= earlier;
            for (Job &one : each.jobs) {
                for (std::optional<Time> *time : {&one.created, &one.started, &one.completed})
                    **time -= earlier;
                if (random.bounded(3) == 0)
                    one.annotations->append({Annotation::Level::Failure, messages[random.bounded(messages.size())]});
            }
        }
        for (const Run &leader : std::vector(runs)) {
            if (random.bounded(4) > 0)
                continue;
            Run &follower = runs.emplace_back(
                startedBy(u"workflow_run"_s,
                          run(1000 + leader.number, {job(u"deploy"_s, random.bounded(3) > 0 ? passed : failed)},
                              leader.updated + 3s)));
            follower.workflowId = u"2"_s;
            follower.workflow = u"Deploy"_s;
        }
        return runs;
    }

    static void overwrite(const QString &path, qint64 offset, const QByteArray &bytes)
    {
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadWrite) && file.seek(offset) && file.write(bytes) > 0);
    }

private slots:
    void followsAnyChangesToTheAnswerOfARebuild_data()
    {
        QTest::addColumn<quint32>("seed");
        for (quint32 seed = 0; seed < 6; ++seed)
            QTest::addRow("%u", seed) << seed;
    }

    void followsAnyChangesToTheAnswerOfARebuild()
    {
        QFETCH(quint32, seed);
        QRandomGenerator random(seed);
        std::vector<Run> runs = variedHistory(random, 80);
        std::ranges::shuffle(runs, random);
        StoredProject stored;
        const std::array<std::function<void()>, 6> changes{
            [&] {
                stored.editPreferences([](Preferences &preferences) { preferences.watchedBranches = {u"topic"_s}; });
            },
            [&] {
                stored.editPreferences(
                    [](Preferences &preferences) { preferences.axes[u"1"_s].pattern = u"test ({part})"_s; });
            },
            [&] { stored.saveFile(runs.front(), u"jobs: {build: {continue-on-error: true}, docs: {needs: build}}"_s); },
            [&] { must(store::saveWorkflows(stored.database, stored.id, {{u"1"_s, u"Renamed"_s}})); },
            [&] { stored.save({rerun(runs.front(), {job(runs.front().jobs.front().name, failed)})}); },
            [&] {
                must(
                    store::chooseWorkflows(stored.database, stored.id, seed % 2 ? QStringList{u"1"_s} : QStringList()));
            },
        };
        for (size_t step = 0; step < changes.size(); ++step) {
            stored.save({runs.begin() + qsizetype(runs.size() * step / changes.size()),
                         runs.begin() + qsizetype(runs.size() * (step + 1) / changes.size())});
            must(stored.index.complete(stored.id));
            changes.at((step + seed) % changes.size())();
            const Filter filter{.branch = step % 3 == 1 ? u"main"_s : QString(),
                                .since = noon - Days(5 + random.bounded(80)) - 1h * random.bounded(24)};
            QCOMPARE(linesOf(stored.index, stored, filter), rebuiltLinesOf(stored, filter));
        }
    }

    void spansAddUpToWhatTheirRunsDo()
    {
        QRandomGenerator random(7);
        StoredProject stored(variedHistory(random, 120));
        for (int round = 0; round < 12; ++round) {
            const ScopePtr scope = stored.scope(
                {.branch = round % 2 ? u"main"_s : QString(), .since = noon - 1h * random.bounded(24 * 120)});
            RunTally runs;
            JobTally jobs;
            int messages = 0;
            int deprecated = 0;
            CancellationTally stops;
            Seconds runnerTime{};
            qint64 waits = 0;
            must(stored.index.forEachRun(scope, [&](const ExplainedRun &each) {
                stops.addOlder(CancellationTally::of(each));
                for (const Execution &one : each.executions) {
                    runnerTime += one.runnerTime.value_or(0s);
                    waits += one.queueTime.has_value();
                    deprecated += int(std::ranges::count(one.messages, MessageKind::Deprecation, &Message::kind));
                }
                runs.addOlder(RunTally::of(each, false));
                jobs.addOlder(JobTally::of(each));
                for (const Execution &one : each.executions)
                    messages += int(one.messages.size());
            }));
            QCOMPARE(scope->runs.figures.outcomes, runs.figures.outcomes);
            QCOMPARE(scope->runs.figures.runnerTime, runs.figures.runnerTime);
            QCOMPARE(scope->runs.figures.durations.percentile(95), runs.figures.durations.percentile(95));
            for (const JobStatistics &one : must(stored.index.jobs(scope))) {
                const JobStatistics plain = jobs.jobs.take(one.latest.key());
                QVERIFY(one.latest.link() == plain.latest.link() && one.failingFor == plain.failingFor
                        && one.figures.outcomes == plain.figures.outcomes);
            }
            QVERIFY(jobs.jobs.isEmpty());
            for (const AnnotationGroup &group : must(stored.index.annotations(scope)))
                messages -= group.count;
            QCOMPARE(messages, 0);

            for (const Deprecation &item : must(stored.index.deprecations({scope})))
                deprecated -= item.seen.jobCount;
            QCOMPARE(deprecated, 0);
            const auto totals = [](const CancellationGroup &group) {
                return std::tuple(group.total.cause, group.total.jobs, group.total.timeLost, group.runCount);
            };
            QVERIFY(std::ranges::equal(must(stored.index.cancellations(scope)), stops.ranked(), {}, totals, totals));
            const CostView cost = must(stored.index.cost(scope));
            QCOMPARE(cost.total.usage.runnerTime, runnerTime);
            for (const CostView::Share &share : cost.byJob)
                runnerTime -= share.spend.usage.runnerTime;
            QCOMPARE(runnerTime, 0s);
            for (const CostView::Pool &pool : cost.pools)
                waits -= pool.waits.count();
            QCOMPARE(waits, 0);
        }
    }

    void aFailureStandsHoweverManyRunsHaveSkippedItsJob()
    {
        StoredProject stored(runsOf(u"ab aB"_s + u" ab_"_s.repeated(700), 1min));
        QCOMPARE(must(stored.index.state(stored.id)).brokenJobs(), 1);
    }

    void aFileThatIsDamagedOrOutdatedIsRebuilt()
    {
        QRandomGenerator random(8);
        const StoredProject stored(variedHistory(random, 30));
        const QString path = stored.directory.indexFile();
        const auto change = [&](const char *sql) {
            return [&path, sql] { SqlConnection(path.toStdString(), SQLite::OPEN_READWRITE).exec(sql); };
        };
        const auto lines = [&] {
            Index index(stored.directory);
            return linesOf(index, stored);
        };
        const QList<QByteArray> whole = lines();
        const std::array<std::function<void()>, 9> harms{
            [&] { QFile::remove(path); },
            [&] { overwrite(path, 0, "not a database"); },
            [&] { QFile::resize(path, QFileInfo(path).size() / 2); },
            [&] { overwrite(path, 8192, QByteArray(QFileInfo(path).size() - 8192, 'x')); },
            change("UPDATE digests SET value = CAST(substr(value, 2) AS BLOB)"),
            change("DELETE FROM digests WHERE id % 2"),
            change("DELETE FROM runs WHERE id = 3"),
            change("DROP TABLE spans"),
            change("DELETE FROM pulls; UPDATE runs SET label = 0; PRAGMA user_version = 1"),
        };
        for (const auto &harm : harms) {
            harm();
            QCOMPARE(lines(), whole);
        }
    }

    void aStoreThatWasPutBackIsNotTakenForTheNewerOne()
    {
        const std::vector<Run> runs = runsOf(u"A a B"_s);
        StoredProject stored({runs[0], runs[1]});
        QVERIFY(!must(stored.index.state(stored.id)).isBroken());
        must(stored.database.write([](SqlConnection &sql) { sql.exec("DELETE FROM runs WHERE number = 2"); }));
        stored.save({startedBy(u"pull_request"_s, runs[2])});
        QVERIFY(must(stored.index.state(stored.id)).isBroken());
    }

    void aCancelledQueryStopsAndTheNextGoesOn()
    {
        StoredProject stored(history(400, 2));
        std::vector<qint64> done;
        stored.index.setObserver(
            {[&] { return done.size() >= 2; }, [&](const IndexProgress &progress) { done.push_back(progress.done); }});
        QCOMPARE(stored.index.scope(stored.id, {}, noon).error().kind, Error::Kind::Cancelled);

        std::vector<qint64> totals;
        stored.index.setObserver(
            {.progressed = [&](const IndexProgress &progress) { totals.push_back(progress.total); }});
        QCOMPARE(stored.scope({.since = noon - 24h})->runCount(), 25);
        QVERIFY2(totals.empty(), "the newest runs were indexed first");
        QCOMPARE(stored.scope()->runCount(), 400);
        QCOMPARE(totals.at(0), 400 - done.at(1));
    }

    void twoConnectionsRebuildTogether()
    {
        const StoredProject stored(history(300, 3));
        const auto count = [&] {
            Index index(stored.directory);
            return must(index.annotations(must(index.scope(stored.id, {}, noon)))).at(0).count;
        };
        std::future<int> other = std::async(std::launch::async, count);
        QCOMPARE(count(), 300);
        QCOMPARE(other.get(), 300);
    }

    void runsAreSearchedAndSorted()
    {
        StoredProject stored({run(1, {job(u"a"_s)}, noon - Days(1)), run(2, {job(u"a"_s, failed, {u"Kaböm'"_s})}),
                              run(3, {job(u"a"_s, cancelled)})});
        const auto numbersFor = [&](const RunCriteria &criteria) {
            QString numbers;
            for (const RunListItem &each : must(stored.index.runs(stored.scope(), criteria, 10)).runs)
                numbers += QString::number(each.run.number);
            return numbers;
        };
        QCOMPARE(numbersFor({.outcomes = {Outcome::Failed, Outcome::Cancelled}}), u"32");
        QCOMPARE(numbersFor({.words = {u"KABÖM'"_s, u"#2"_s, u"ci"_s}}), u"2");
        QCOMPARE(numbersFor({.words = {u"C3FF"_s}}), u"3");
        QCOMPARE(numbersFor({.created = TimeRange{noon - Days(1), noon}}), u"1");
        QCOMPARE(numbersFor({.order = RunCriteria::Order::Outcome, .isDescending = false}), u"231");
        QCOMPARE(numbersFor({.order = RunCriteria::Order::Run, .isDescending = false}), u"123");
        QCOMPARE(must(stored.index.runs(stored.scope(), {.words = {u"change"_s}}, 1)).matching, 3);
    }
};

RUNBOARD_TEST(IndexTest)

} // namespace runboard::test

#include "index_test.moc"
