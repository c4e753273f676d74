#include "models/store/history/historyarchive.h"
#include "models/store/history/historyfile.h"
#include "models/store/projects.h"
#include "models/store/runreader.h"
#include "models/store/runwriter.h"
#include "models/store/sqlconnection.h"
#include "tests/support/coveragefixtures.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"
#include "tests/support/zip.h"
#include "views/reports/report.h"

#include <QFileDialog>
#include <thread>

namespace runboard::test {

class HistoryFileTest : public QObject
{
    Q_OBJECT

    static bool goOn(double /*share*/) { return true; }

    static QString exported(Sandbox &box, std::optional<ProjectId> only = {})
    {
        const QString path = box.folder.filePath(u"team.runboard"_s);
        must(store::exportHistory(box.directory(), only, path, goOn));
        return path;
    }

    static QByteArray reportOf(const Sandbox &box)
    {
        Index index(box.directory());
        QByteArray json;
        must(writeReport(u"json"_s, index, {must(index.scope(must(index.projects()).at(0).id, {}, box.now))},
                         [&](const QByteArray &bytes) { json += bytes; }));
        return json;
    }

    /// Rises with every write to a run or a record.
    static QString stampOf(const Sandbox &box)
    {
        return must(must(box.directory().openStore()).read([](SqlConnection &sql) {
            return QString::fromStdString(
                sql.execAndGet(
                       "SELECT printf('%d %d %d', total(revision), (SELECT total(revision) FROM records), (SELECT count(*) FROM projects)) FROM runs")
                    .getString());
        }));
    }

    /// With a failure that only its log explains, a test report and coverage.
    static void fill(Sandbox &box, int runs)
    {
        for (int number = 1; number <= runs; ++number) {
            box.github->runs.push_back(
                run(number, {job(u"t"_s, number % 2 ? passed : failed), job(u"u"_s, passed, {u"note"_s})},
                    noon - (10 - number) * 1h));
            box.github->downloads[qint64(box.github->run(number).jobs[0].id)] = "a.c:3:1: error: no hdf5.h\n";
            upload(
                box, number, u"results-t"_s,
                zipped(
                    {{"junit.xml",
                      "<testsuite><testcase name='b' time='2'/><testcase name='s'><skipped/></testcase><testcase name='a'>"
                          + QByteArray(number % 2 ? "" : "<failure message='boom'/>") + "</testcase></testsuite>"}}));
            upload(box, number, u"coverage"_s, lcov("a.c", number < 3 ? "hhhh" : "hhmm"));
        }
        QVERIFY(box.sync().problems.empty());
    }

private slots:
    void anImportGivesTheSameReportAndASecondChangesNothing()
    {
        Sandbox theirs;
        fill(theirs, 6);
        const Sandbox ours;
        QCOMPARE(must(store::importHistory(ours.directory(), exported(theirs), goOn)).changedRuns, 6);
        QCOMPARE(reportOf(ours).split('\n'), reportOf(theirs).split('\n'));

        const QString stamp = stampOf(ours);
        QCOMPARE(must(store::importHistory(ours.directory(), exported(theirs), goOn)).changedRuns, 0);
        QCOMPARE(stampOf(ours), stamp);
    }

    void theFullerRecordWinsEitherWay()
    {
        Sandbox box({run(1, {job(u"t"_s, u"in_progress"_s)}, noon - 9h)});
        box.sync();
        const QString early = box.folder.filePath(u"early"_s);
        QVERIFY(QFile::rename(exported(box), early));
        box.github->runs.clear();
        box.now += 1h;
        fill(box, 4);
        const QString late = exported(box);

        for (const QStringList &files : {QStringList{early, late}, QStringList{late, early}}) {
            Sandbox ours;
            ours.now = box.now;
            for (const QString &file : files)
                must(store::importHistory(ours.directory(), file, goOn));
            QCOMPARE(reportOf(ours).split('\n'), reportOf(box).split('\n'));
        }
    }

    void twoBuildsWithOneNumberAreBothKept()
    {
        const auto withBuild = [](Sandbox &box, Time started) {
            Database database = must(box.directory().openStore());
            const ProjectId id = must(store::addProject(database,
                                                        {.provider = u"jenkins"_s,
                                                         .server = QUrl(u"http://127.0.0.1:1"_s),
                                                         .remoteId = u"j"_s,
                                                         .name = u"j"_s}));
            must(store::saveRuns(database, id, std::array{run(1, {}, started)}, true));
        };
        Sandbox older;
        Sandbox newer;
        withBuild(older, noon - Days(9));
        withBuild(newer, noon);
        const QStringList files{exported(newer), exported(older)};
        for (int side = 0; const Sandbox *box : {&older, &newer}) {
            for (const int changed : {1, 0})
                QCOMPARE(must(store::importHistory(box->directory(), files.at(side), goOn)).changedRuns, changed);
            ++side;
            Database database = must(box->directory().openStore());
            const std::vector<Run> runs = must(RunReader(database, must(store::projects(database)).at(0)).runs({}));
            QCOMPARE(runs.size(), 2);
            QCOMPARE(runs.front().id, run(1, {}).id);
        }
    }

    void holdsNoTokenSettingOrOtherProject()
    {
        Sandbox box;
        fill(box, 2);
        box.editPreferences([](Preferences &preferences) { preferences.watchedBranches = {u"my-own-branch"_s}; });
        Database database = must(box.directory().openStore());
        must(store::addProject(database, {.provider = u"github"_s, .remoteId = u"9"_s, .name = u"secret/plans"_s}));
        const QString unpacked = box.folder.filePath(u"unpacked"_s);
        must(store::readArchive(exported(box, box.project()), unpacked, goOn));
        const QByteArray bytes = contentsOf(unpacked);
        QVERIFY(bytes.contains("acme/app"));
        for (const QByteArray &secret : {FakeGitHub::token, box.token.fingerprint().toLatin1(),
                                         QByteArray("my-own-branch"), QByteArray("secret/plans")})
            QVERIFY2(!bytes.contains(secret), secret.constData());
    }

    void aDamagedOrNewerFileLeavesTheStoreUntouched()
    {
        Sandbox theirs;
        fill(theirs, 2);
        const QByteArray whole = contentsOf(exported(theirs));
        const auto with = [&](qsizetype place, char byte) {
            return QByteArray(whole).replace(place, 1, QByteArray(1, byte));
        };
        QList<std::pair<QByteArray, QString>> files{{{}, u"is not a file that"_s},
                                                    {with(20, 99), u"newer Runboard"_s},
                                                    {whole.chopped(1), u"cut short"_s},
                                                    {whole + 'x', u"damaged"_s}};
        for (qsizetype place = 21; place < whole.size(); place += whole.size() / 40)
            files.append({with(place, char(whole[place] ^ 0x10)), u"damaged"_s});

        const Sandbox ours;
        const QString stamp = stampOf(ours);
        for (const auto &[bytes, cause] : std::as_const(files)) {
            writeFile(ours.folder.filePath(u"bad"_s), bytes);
            const Result<HistoryTotals> imported =
                store::importHistory(ours.directory(), ours.folder.filePath(u"bad"_s), goOn);
            QVERIFY(!imported);
            VERIFY_CONTAINS(imported.error().message, cause);
        }
        QCOMPARE(stampOf(ours), stamp);
    }

    void anExportDuringASyncIsWhole()
    {
        Sandbox box(history(60, 3));
        box.project();
        std::atomic<bool> isSynced = false;
        const std::jthread sync([&] {
            box.sync();
            isSynced = true;
        });
        for (bool isLast = false; !isLast;) {
            isLast = isSynced;
            const Sandbox ours;
            must(store::importHistory(ours.directory(), exported(box), goOn));
            Database database = must(ours.directory().openStore());
            RunReader reader(database, must(store::projects(database)).at(0));
            std::vector<Run> runs = must(reader.runs({}));
            must(reader.loadJobs(runs, RunReader::Depth::Jobs));
            QVERIFY(!isLast || runs.size() == 60);
            for (const Run &each : runs)
                QCOMPARE(each.jobs.size(), each.fetchState == FetchState::JobsDue ? 0 : 3);
        }
    }

    void aNewUserImportsFromTheWelcomePage()
    {
        Sandbox theirs;
        fill(theirs, 2);
        Sandbox ours;
        WindowDriver user(ours);
        QVERIFY(user.settle());
        user.click(u"Import history…"_s);
        auto *picker = user.window.findChild<QFileDialog *>();
        emit picker->fileSelected(exported(theirs));
        picker->close();
        QVERIFY(user.settle());
        QCOMPARE(user.session.projects().at(0).storedRuns, 2);
    }
};

RUNBOARD_TEST(HistoryFileTest)

} // namespace runboard::test

#include "historyfile_test.moc"
