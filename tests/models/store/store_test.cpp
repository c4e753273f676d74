#include "models/domain/base/text.h"
#include "models/index/index.h"
#include "models/providers/registry.h"
#include "models/store/codehostrecords.h"
#include "models/store/datadirectory.h"
#include "models/store/encoding/recordformat.h"
#include "models/store/excerpts.h"
#include "models/store/projects.h"
#include "models/store/runreader.h"
#include "models/store/runwriter.h"
#include "models/store/schema.h"
#include "models/store/sqlconnection.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

namespace runboard::test {

class StoreTest : public QObject
{
    Q_OBJECT

    struct Stored
    {
        Stored() { project.id = must(store::addProject(database, project)); }

        void save(const std::vector<Run> &runs)
        {
            must(store::saveRuns(database, project.id, runs));
            must(store::saveDetails(database, project.id, runs));
        }

        Run latest()
        {
            RunReader reader(database, project);
            std::vector<Run> runs = must(reader.runs({}));
            must(reader.loadJobs(runs, RunReader::Depth::Everything));
            return runs.at(0);
        }

        qint64 number(const char *query)
        {
            return must(database.read([&](SqlConnection &sql) { return qint64(sql.execAndGet(query).getInt64()); }));
        }

        QTemporaryDir folder;
        QString path = folder.filePath(u"störe.sqlite"_s);
        Database database = must(Database::open(path, vocabularyOf));
        Project project{.provider = u"github"_s, .remoteId = u"1"_s};
    };

private slots:
    void givesBackWhatWasSaved()
    {
        Run saved = run(1, {job(u"build \"日本\"; --"_s, failed), job(u"not yet asked"_s)});
        saved.url = u"https://host/runs/"_s + saved.id.value;
        Job &first = saved.jobs[0];
        first.url = saved.url + u"/job/%1"_s.arg(qint64(first.id));
        first.annotations = {{Annotation::Level::Warning, u"two\nlines"_s, u"title"_s, u"a.cpp"_s, 12}};
        first.steps = {{3, u"Build"_s, {failed}, *first.started - 1s, first.completed}, {9, u"Later"_s, {u"queued"_s}}};
        saved.jobs[1].annotations.reset();
        Stored stored;
        stored.save({saved});

        const Run read = stored.latest();
        QCOMPARE(read.url, saved.url);
        QCOMPARE(read.trigger, Trigger::Push);
        const Job &back = read.jobs.at(0);
        QVERIFY(back.name == first.name && back.url == first.url && back.annotations == first.annotations
                && back.completed == first.completed);
        QVERIFY(back.steps.at(0).started == first.steps[0].started && back.steps.at(0).completed == first.completed);
        QVERIFY(back.steps.at(1).number == 9 && back.steps.at(1).status.outcome == Outcome::Queued
                && !back.steps.at(1).started);
        QVERIFY(!read.jobs.at(1).annotations);
    }

    void savingTheSameAgainChangesNothing()
    {
        Stored stored;
        const std::vector<Run> runs{run(1, {job(u"a"_s)})};
        stored.save(runs);
        QVERIFY(!must(store::saveRuns(stored.database, stored.project.id, runs)));
        QVERIFY(!must(store::saveDetails(stored.database, stored.project.id, runs)));
    }

    void aStaleListDoesNotTakeARunBack()
    {
        Stored stored;
        const Run first = run(1, {job(u"a"_s, failed)});
        stored.save({rerun(first, {job(u"a"_s)})});
        QVERIFY(!must(store::saveRuns(stored.database, stored.project.id, {&first, 1})));
        QCOMPARE(stored.latest().attempt, 2);
    }

    void remembersThatAUserMayNotWrite()
    {
        Stored stored;
        for (const std::optional<bool> canWrite : {std::optional(false), std::optional(true), std::optional<bool>()}) {
            stored.project.canWrite = canWrite;
            must(store::updateProject(stored.database, stored.project));
            QCOMPARE(must(store::project(stored.database, stored.project.id)).canWrite, canWrite);
        }
    }

    void removingAProjectLeavesNothingOfIt()
    {
        Stored stored;
        stored.save({run(1, {job(u"a"_s)})});
        must(store::removeProject(stored.database, stored.project.id));
        QCOMPARE(stored.number(
                     "SELECT (SELECT count(*) FROM jobs) + (SELECT count(*) FROM runs) + (SELECT count(*) FROM texts)"),
                 0);
    }

    void aJobTakesUnderFourHundredBytes()
    {
        constexpr int runs = 200;
        constexpr int jobsEach = 50;
        Stored stored;
        std::vector<Job> jobs;
        jobs.reserve(jobsEach);
        for (int index = 0; index < jobsEach; ++index)
            jobs.push_back(job(u"test (ubuntu-24.04, gcc-14, Release, %1)"_s.arg(index)));
        for (int number = 0; number < runs; ++number) {
            Run next = run(number, jobs, noon + number * 1h);
            for (Job &each : next.jobs) {
                // The worst case: every job has a runner and a message of its own.
                each.runner = u"GitHub Actions %1"_s.arg(qint64(each.id));
                each.annotations = {{Annotation::Level::Failure,
                                     u"the test halo_exchange timed out in process %1"_s.arg(qint64(each.id))}};
                each.url =
                    u"https://github.com/acme/app/actions/runs/%1/job/%2"_s.arg(next.id.value).arg(qint64(each.id));
                for (int step = 0; step < 10; ++step)
                    each.steps.push_back({step,
                                          u"Run step number %1"_s.arg(step),
                                          {passed},
                                          *each.started + step * 40s,
                                          *each.started + step * 41s});
            }
            stored.save({next});
        }
        const qint64 bytes = stored.number("PRAGMA page_count") * stored.number("PRAGMA page_size") / runs / jobsEach;
        qInfo("%lld bytes a job", bytes);
        QVERIFY(bytes <= 400);
        QCOMPARE(stored.number("SELECT journal_mode = 'wal' FROM pragma_journal_mode"), 1);
    }

    void anEarlierStoreOpensWhole_data()
    {
        QTest::addColumn<int>("version");
        for (int version = 1; version < schema::currentVersion(); ++version)
            QTest::addRow("%d", version) << version;
    }

    void anEarlierStoreOpensWhole()
    {
        QFETCH(int, version);
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"first.sqlite"_s);
        {
            SqlConnection sql(path.toStdString(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
            schema::migrate(sql, 1);
            sql.exec(R"(
                INSERT INTO projects VALUES (1, 'github', 'https://h', '7', 'acme/app', '', 'main', 0, 'w', 90, 80, 70, '', '', '');
                INSERT INTO workflows VALUES (1, 'w', 'CI', 'ci.yml', 1);
                INSERT INTO texts VALUES (1, 1, 0, 'failure'), (2, 1, 0, 'build'), (3, 1, 0, 'boom');
                INSERT INTO runs VALUES (1, 1, '55', 9, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, NULL, 0, 10, 10, 20, 0, '', 3, 0, 0);
                INSERT INTO jobs VALUES (1, 66, 1, 2, 1, 10, 11, 20, 1, 0, 0, 0, 0, x'818500030000f6', x'81850102010009'))");
            schema::migrate(sql, std::min(version, 2));
            // {"seen": ["k"]}
            if (version >= 2)
                sql.exec(
                    "UPDATE projects SET preferences = x'a1647365656e81616b'; UPDATE jobs SET log_errors = x'8185000300020c'");
            schema::migrate(sql, version);
        }
        Database database = must(Database::open(path, vocabularyOf));
        const Project project = must(store::projects(database)).at(0);
        QVERIFY(project.chosenWorkflows == QStringList{u"w"_s} && project.marks.syncedAt == timeFromEpoch(90)
                && !project.canWrite);
        QCOMPARE(must(store::workflows(database, project.id)).at(0).name, u"CI");
        QVERIFY(project.preferences.seen.size() == (version >= 2 ? 1 : 0)
                && project.preferences.coverage.wants(u"Coverage"_s));
        QVERIFY(must(store::saveRecords(database, project.id, std::vector{PullRequest{.number = 1}})));
        RunReader reader(database, project);
        std::vector<Run> runs = must(reader.runs({}));
        must(reader.loadJobs(runs, RunReader::Depth::Everything));
        const Job &job = runs.at(0).jobs.at(0);
        QVERIFY(job.name == u"build" && job.annotations->at(0).message == u"boom"
                && job.steps.at(0).completed == job.completed && job.log.state == StoredLog::State::Unread);
        QCOMPARE(must(store::excerptText(database, job.log.excerpt)), version >= 2 ? "##[error]build:12: boom\n" : "");
    }

    void rowsThatImitatedGitHubBecomeData()
    {
        const QTemporaryDir folder;
        const DataDirectory directory(folder.path(), vocabularyOf);
        {
            SqlConnection sql(directory.storeFile().toStdString(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
            schema::migrate(sql, 1);
            // Job 7 was aborted in attempt 1. Job 8 passed, and was copied into attempt 2, in which job 9 passed.
            sql.exec(R"(
                INSERT INTO projects VALUES (1, 'circleci', 'https://h', '7', 'acme/app', '', 'main', 0, '', 90, 80, 70, '', '', '');
                INSERT INTO texts VALUES (1, 1, 0, 'success'), (2, 1, 0, 'canceled'), (3, 1, 0, 'a'), (4, 1, 0, 'b'), (5, 1, 0, 'Aborted by ana');
                INSERT INTO runs VALUES (1, 1, '55', 9, 2, 3, 3, 0, 0, 0, 1, 0, 0, 0, 0, NULL, 0, 10, 10, 50, 0, '', 3, 0, 0);
                INSERT INTO jobs VALUES (1, 7, 1, 3, 2, 10, 11, 20, 1, 0, 0, 0, 0, x'818500050000f6', x'80'), (1, 8, 1, 4, 1, 10, 11, 20, 1, 0, 0, 0, 0, x'80', x'80'),
                    (1, -8194, 2, 4, 1, 10, 11, 20, 1, 0, 0, 0, 0, x'80', x'80'), (1, 9, 2, 3, 1, 30, 31, 50, 1, 0, 0, 0, 0, x'80', x'80'))");
            schema::migrate(sql, 5);
        }
        const ExplainedRunPtr migrated = must(Index(directory).run(ProjectId(1), {u"55"_s}));
        QCOMPARE(migrated->executions.size(), 3);
        QCOMPARE(migrated->latestJobs().size(), 2);
        const Execution &aborted = *migrated->find(JobId(7));
        QVERIFY(aborted.cancellation->cause == Cause::User && aborted.cancellation->by == u"ana"
                && aborted.messages.empty());
    }

    /// Records are keyed by the names of fields, so renaming one would silently lose what users have stored.
    void theKeysOfRecordsStayAsReleased()
    {
        const auto keysOf = [](const nlohmann::json &record) {
            QStringList keys;
            for (const auto &entry : record.items())
                keys.append(QString::fromStdString(entry.key()));
            return keys;
        };
        const QList<std::pair<nlohmann::json, QString>> released{
            {PullRequest(),
             u"number title author url labels state draft branch fork head baseBranch baseCommit mergeCommit "
             u"created updated closed inspection patch codecov"_s},
            {Inspection(), u"commit stamp review conflicts checks failingOnBase coverageComment required"_s},
            {Check(), u"kind name status maker description url run"_s},
            {BranchChecks(), u"branch commit firstSeen checks"_s},
            {PatchFacts(), u"commit artifacts mergeBase coverage notes"_s},
            {Deployment(), u"id environment commit ref creator created updated status description url"_s},
            {CommitCoverage(),
             u"source commit branch ofPullRequest title time coverage legs artifacts runs problems ciFailed"_s},
            {CoverageDiff(),
             u"source base head patch statedChange basis baseCommit headCommit baseLegs headLegs statedIncomplete notes"_s},
            {CodeHostMarks(),
             u"checkedAt pulls artifacts artifactRule artifactsCutAt codecovAskedAt viewer viewerCredential refusals"_s},
            {CodeHostMarks::Refusal(), u"message credential when"_s},
            {Notice(), u"kind project time title body run outcome"_s},
            {NoticeLedger(), u"since broken untold told history"_s},
            {TimeRange(), u"from to"_s},
            {Coverage(), u"percent counts"_s},
            {CoverageCounts(), u"files hits misses partials"_s},
            {Percent(), u"units"_s},
            {Status(), u"raw"_s},
            {RunId(), u"value"_s},
        };
        for (const auto &[record, keys] : released) {
            for (const QString &key : keys.split(u' '))
                QVERIFY2(keysOf(record).contains(key), qPrintable(key));
        }
    }

    void aNewerStoreIsRefusedUntouched()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"newer.sqlite"_s);
        SqlConnection(path.toStdString(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
            .exec("PRAGMA user_version = 9999");
        const QByteArray before = contentsOf(path);
        VERIFY_CONTAINS(Database::open(path, vocabularyOf).error().message, u"newer Runboard");
        QCOMPARE(contentsOf(path), before);
    }
};

RUNBOARD_TEST(StoreTest)

} // namespace runboard::test

#include "store_test.moc"
