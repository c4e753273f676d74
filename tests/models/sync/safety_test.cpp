#include "models/analysis/cost/costview.h"
#include "models/analysis/errors/rulematcher.h"
#include "models/domain/base/wholefile.h"
#include "models/formats/knownerrorblock.h"
#include "models/monitor/newsfinder.h"
#include "models/store/codehostrecords.h"
#include "models/store/excerpts.h"
#include "models/store/history/historyfile.h"
#include "models/store/projects.h"
#include "models/store/query.h"
#include "models/store/runreader.h"
#include "models/store/testresults.h"
#include "models/sync/failuredetails.h"
#include "models/topics/problems/findingtext.h"
#include "models/topics/problems/suspects.h"
#include "tests/support/needs.h"
#include "tests/support/program.h"
#include "tests/support/sandbox.h"
#include "tests/support/stories.h"
#include "tests/support/testing.h"
#include <QtEndian>

namespace runboard::test {

class SafetyTest : public QObject
{
    Q_OBJECT

    static QStringList filesWith(const QString &folder, const QByteArray &text)
    {
        // Another process reads them, as closing a file drops all of this one's locks on it.
        QProcess grep;
        grep.start(u"grep"_s, {u"-rlF"_s, QString::fromUtf8(text), folder});
        grep.waitForFinished();
        return QString::fromUtf8(grep.readAllStandardOutput()).split(u'\n', Qt::SkipEmptyParts);
    }

    /// The annotations, excerpts and test messages of its first run.
    static QString storedTexts(Sandbox &box)
    {
        Database store = must(box.directory().openStore());
        RunReader reader(store, must(store::project(store, box.project())));
        std::vector<Run> runs = must(reader.runs({}));
        must(reader.loadJobs(runs, RunReader::Depth::Everything));
        const Job &first = runs.at(0).jobs.at(0);
        QString texts =
            first.annotations->at(0).message + QString::fromUtf8(must(store::excerptText(store, first.log.excerpt)));
        for (const StoredReport &report : runs.at(0).testReports)
            texts += report.troubles.at(0).message;
        return texts;
    }

private slots:
    void storesAndShowsNoSecretOfALogAnAnnotationOrAReport()
    {
        Sandbox box({run(1, {job(u"t"_s, failed, {u"DB_PASSWORD=swordfish was refused"_s})})});
        const Link link{box.github->run(1).id, box.github->run(1).jobs.at(0).id};
        box.github->downloads[qint64(*link.job)] = "fatal: no access to http://ci:swordfish@127.0.0.1/a.git\n";
        QVERIFY(box.sync().problems.empty());
        Database store = must(box.directory().openStore());
        must(store::saveTestReports(
            store, box.project(),
            std::array{store::RunReports{link.run,
                                         {{.tests = {{u"a"_s, TestCase::State::Failed, u"API_TOKEN=swordfish"_s}}}}}}));
        const auto opened = must(
            ProjectSync(box.environment(), box.token, {}).perform(box.project(), [&](SyncPass &pass, const Call &call) {
                return failuredetails::fetchLog(pass, link, call);
            }));

        VERIFY_CONTAINS(opened.log->text(0), u"ci:***@");
        QCOMPARE(storedTexts(box).count(u"***"_s), 3);
        NEEDS_PROGRAM("grep");
        QCOMPARE(filesWith(box.folder.path(), "swordfish"), QStringList());
    }

    void migrationMasksWhatWasStoredAndEmptiesTheCache()
    {
        Sandbox box({run(1, {job(u"t"_s, failed, {u"annotation"_s})})});
        box.github->downloads[qint64(box.github->run(1).jobs.at(0).id)] = "error: a\n";
        QVERIFY(box.sync().problems.empty());
        must(must(box.directory().openStore()).write([](SqlConnection &sql) {
            sql.exec(
                "UPDATE texts SET text = 'DB_PASSWORD=swordfish' WHERE text = 'annotation'; PRAGMA user_version = 9");
            Query(sql, "UPDATE excerpts SET text = ?").run(qCompress("error: API_TOKEN=swordfish\n"));
        }));
        QDir().mkpath(box.directory().logCache(box.project()));
        writeFile(box.directory().logCache(box.project()) + u"/run.log"_s, "API_TOKEN=swordfish");

        QCOMPARE(storedTexts(box).count(u"=***"_s), 2);
        NEEDS_PROGRAM("grep");
        QCOMPARE(filesWith(box.folder.path(), "swordfish"), QStringList());
    }

    void removalLeavesNoWordOfTheProject()
    {
        NEEDS_PROGRAM("grep");
        Sandbox box({run(1, {job(u"t"_s, failed, {u"cannot open zanzibarpayroll"_s})})});
        QVERIFY(box.sync().problems.empty());
        QFile::copy(box.directory().storeFile(), box.directory().storeFile() + u".damaged-1"_s);
        QDir().mkpath(box.directory().transferFolder());
        QFile::copy(box.directory().storeFile(), box.directory().transferFolder() + u"/runboard.sqlite"_s);
        const Database heldOpen = must(box.directory().openStore());
        Index index(box.directory());
        must(index.complete(box.project()));
        QVERIFY(!filesWith(box.folder.path(), "anzibarpayroll").isEmpty());

        must(index.remove(box.project()));

        QCOMPARE(filesWith(box.folder.path(), "anzibarpayroll") + filesWith(box.folder.path(), "acme/app"),
                 QStringList());
    }

    void ownFilesAreRefusedUnderAnyName()
    {
        NEEDS_POSIX("symbolic links");
        const StoredProject stored;
        const QTemporaryDir other;
        QFile::link(stored.folder.path(), other.filePath(u"folder"_s));
        QFile::link(stored.directory.storeFile(), other.filePath(u"link"_s));
        QFile::link(stored.directory.settingsFile(), other.filePath(u"dangling"_s));
        QDir().mkpath(stored.folder.filePath(u"cache"_s));
        for (const QString &path :
             {stored.directory.storeFile(), stored.directory.storeFile() + u"-wal"_s, stored.directory.indexFile(),
              stored.folder.filePath(u"cache/../settings.ini"_s), other.filePath(u"folder/runboard.sqlite"_s),
              other.filePath(u"link"_s), other.filePath(u"dangling"_s)})
            VERIFY_CONTAINS(writeWholeFile(QByteArray("x"), path).error().message, u"own files");
        QVERIFY(writeWholeFile(QByteArray("x"), stored.folder.filePath(u"report.html"_s)));
        QVERIFY(writeWholeFile(QByteArray("x"), other.filePath(u"settings.ini"_s)));
    }

    void importBringsNewerRecordsAndNoSettings()
    {
        StoredProject theirs({run(1, {job(u"t"_s)})});
        StoredProject ours({}, noon - 1h);
        const auto tip = [](const QString &state) {
            return std::vector{BranchChecks{u"main"_s, u"c1"_s, noon, {{.name = u"lab"_s, .status = {state}}}}};
        };
        must(store::saveRecords(ours.database, ours.id, tip(passed)));
        must(store::saveRecords(theirs.database, theirs.id, tip(failed)));
        must(store::chooseWorkflows(theirs.database, theirs.id, {u"docs"_s}));
        const QString path = theirs.folder.filePath(u"export"_s);
        must(store::exportHistory(theirs.directory, {}, path, [](double) { return true; }));
        const Sandbox fresh;

        for (const DataDirectory &directory : {ours.directory, fresh.directory()}) {
            must(store::importHistory(directory, path, [](double) { return true; }));
            Database store = must(directory.openStore());
            const Project project = must(store::projects(store)).at(0);
            QCOMPARE(project.chosenWorkflows, QStringList());
            QCOMPARE(must(store::record<BranchChecks>(store, project))->checks.at(0).status.raw, failed);
        }
    }

    void importRefusesAFileThatUnpacksPastTheLimit()
    {
        const Sandbox box;
        const auto number = [](qsizetype value) {
            QByteArray bytes(4, 0);
            qToBigEndian(quint32(value), bytes.data());
            return bytes;
        };
        const QByteArray block = qCompress(QByteArray(1 << 20, 0));
        const QByteArray body =
            "RUNBOARD-HISTORY\n" + number(9) + QByteArray(number(block.size()) + block).repeated(200) + number(0);
        writeFile(box.folder.filePath(u"zeros"_s), body + QCryptographicHash::hash(body, QCryptographicHash::Sha256));
        bool hasUnpacked = false;

        const auto result = store::importHistory(box.directory(), box.folder.filePath(u"zeros"_s),
                                                 [&](double) { return hasUnpacked = true; });

        VERIFY_CONTAINS(result.error().message, u"100 times its size");
        QVERIFY(!hasUnpacked);
    }

    void clockThatWasAheadLeavesNoHarm()
    {
        Sandbox box({run(1, {job(u"t"_s)})});
        const Time right = std::exchange(box.now, box.now + Days(60));
        QVERIFY(box.sync().problems.empty());
        Index index(box.directory());
        must(takeNotices(index, box.project(), box.now, {}, NoticeChannel::Terminal));
        box.now = right;
        QCOMPARE(box.snapshot()->state.health(box.now).outcome(), Outcome::Unknown);

        box.github->runs.push_back(run(2, {job(u"t"_s, failed, {u"a.c:1:1: error: no"_s})}, noon + 1h));
        QVERIFY(box.sync().problems.empty());

        QCOMPARE(must(takeNotices(index, box.project(), box.now, {}, NoticeChannel::Terminal)).size(), 1);
        QCOMPARE(box.snapshot()->project().marks.listed.ranges().back().to, box.now);
    }

    void slowPatternIsStoppedInsideALine()
    {
        // Left to run, each would take years.
        for (const QString &pattern : {u"(.{0,40}){9}[0-9]{9}"_s, u"(*LIMIT_MATCH=4000000000)(.{0,40}){9}[0-9]{9}"_s}) {
            RuleMatcher matcher({{pattern}, true});
            QVERIFY(!matcher.matches(QStringList{u"-Isrc/lib "_s.repeated(190)}));
            QCOMPARE(matcher.fault(), RuleMatcher::Fault::TooSlow);
        }
    }

    void suspectsAreAllCommitsOfAPush()
    {
        Sandbox box(runsOf(u"a A A A"_s));
        const QString head = box.github->run(2).commit;
        const QByteArray commits =
            QByteArray("{`commits`: [{`sha`: `c1`, `commit`: {`message`: `Sort in an assert`}}, {`sha`: `"
                       + head.toLatin1() + "`, `commit`: {`message`: `Edit the README`}}]}")
                .replace('`', '\x22');
        box.github->faults = {{u"/compare/"_s, {502}}};
        std::ignore = box.sync();
        VERIFY_CONTAINS(suspectsText(box.snapshot()->findings.at(0)), u"a change in");

        box.github->faults = {{u"/compare/"_s, {200, {}, commits}}};
        QVERIFY(box.sync().problems.empty());

        const Finding breakage = box.snapshot()->findings.at(0);
        QCOMPARE(breakage.suspects.at(1).title, u"Sort in an assert"_s);
        VERIFY_CONTAINS(suspectsText(breakage), u"one of 2 commits");
    }

    void filesOfSuspectsAreFetchedOnceThereIsAToken()
    {
        Sandbox box(runsOf(u"a A A A"_s));
        const QString head = box.github->run(2).commit;
        const QByteArray commits = QByteArray("{`commits`: [{`sha`: `" + head.toLatin1() + "`}]}").replace('`', '\x22');
        box.github->faults = {{u"/compare/"_s, {200, {}, commits}}};
        const QString filesOfHead = u"/commits/"_s + head;
        const Token token = std::exchange(box.token, {});
        box.github->hourlyLimit = 900;
        std::ignore = box.sync({.thorough = true});
        std::ignore = box.sync({.thorough = true});
        QCOMPARE(box.github->count(u"/compare/"_s), 1);
        QCOMPARE(box.github->count(filesOfHead), 0);

        box.token = token;
        std::ignore = box.sync({.thorough = true});

        QVERIFY(box.github->count(filesOfHead) > 0);
    }

    void retirementsAndPricesAreOnlyForGitHubsOwnRunners()
    {
        for (const QString &runner : {u"GitHub Actions 7"_s, u"rack-7"_s}) {
            Job built = job(u"t"_s);
            built.labels = u"ubuntu-22.04"_s;
            built.runner = runner;
            StoredProject stored({run(1, {built})});
            const bool isHosted = runner.startsWith(u"GitHub");
            QCOMPARE(Snapshot::of(stored.index, stored.scope()).deprecations.size(), size_t(isHosted));
            QCOMPARE(must(stored.index.cost({stored.scope()})).total.isPriced(), isHosted);
        }
    }

    void commentRunsAreNotSuperseded()
    {
        std::vector<Run> runs;
        for (int number = 1; number <= 5; ++number) {
            Run &made = runs.emplace_back(
                startedBy(u"issue_comment"_s, run(number, {job(u"bot"_s)}, noon - 9h + number * 5min)));
            made.jobs.at(0).completed = made.updated = made.created + 50min;
        }
        StoredProject stored(runs);
        QVERIFY(must(stored.index.cost({stored.scope()})).savings.empty());
    }

    void readsDotNetBlocksAsDotNetDoes()
    {
        const QString block = knownErrorBlockIn(u"```json\n{\"errormessage\": \"a\", \"errorPattern\": \"b+\"}\n```"_s);
        QCOMPARE(must(parseKnownErrorBlock(block)), (KnownRule{{u"b+"_s}, true}));
    }
};

RUNBOARD_TEST(SafetyTest)

} // namespace runboard::test

#include "safety_test.moc"
