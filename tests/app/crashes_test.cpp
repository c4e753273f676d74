#include "models/store/schema.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"

#include <QProcess>
#include <QRandomGenerator>

#include <SQLiteCpp/Database.h>

#include "models/store/sqlconnection.h"
#include <QDir>
#include <csignal>
#include <sys/resource.h>

namespace runboard::test {

/// The real program is killed, runs out of disk, meets another of its kind and finds its store damaged.
class CrashesTest : public QObject
{
    Q_OBJECT

    static QString storeOf(const Program &program) { return program.path(u"data/runboard.sqlite"_s); }

    static qint64 ask(const Program &program, const char *query)
    {
        return SQLite::Database(storeOf(program).toStdString(), SQLite::OPEN_READWRITE).execAndGet(query).getInt64();
    }

    /// Negative if the store is not whole.
    static qint64 rowsOf(const Program &program)
    {
        return ask(
            program,
            "SELECT iif(integrity_check = 'ok', (SELECT count(*) FROM runs) + (SELECT count(*) + count(annotations) FROM jobs), -1) "
            "FROM pragma_integrity_check");
    }

    /// Without the time of the sync.
    static QStringList reportOf(const Program &program)
    {
        QStringList lines = program({u"report"_s, u"--format"_s, u"json"_s}).output.split(u'\n');
        lines.removeIf([](const QString &line) { return line.contains(u"\x22synced\x22"); });
        return lines;
    }

    std::unique_ptr<Program> withProject()
    {
        auto program = std::make_unique<Program>();
        program->useToken(m_github.host(), FakeGitHub::token);
        if ((*program)({u"add"_s, m_github.address()}).status != 0)
            qFatal("The project could not be added");
        return program;
    }

    void compareAfterASync(const Program &program)
    {
        const Program::Exit exit = program({u"sync"_s});
        QVERIFY2(exit.status == 0, qPrintable(exit.messages));
        QCOMPARE(reportOf(program), m_undisturbed);
    }

    FakeGitHub m_github;
    QStringList m_undisturbed;
    qsizetype m_requestsInASync = 0;
    QRandomGenerator m_random{7};

private slots:
    void initTestCase()
    {
        std::vector<Run> runs;
        for (int number = 1; number <= 45; ++number)
            runs.push_back(run(number,
                               {job(u"t (a)"_s, passed, {u"note"_s}),
                                job(u"t (b)"_s, number % 5 ? passed : failed, {u"error %1"_s.arg(number)})},
                               systemTime() - 1h * (50 - number)));
        m_github->runs = runs;
        m_github->codeHost.pulls = {pullRequest(1, runs.back().commit, runs.front().commit, runs.front().created)};
        const std::unique_ptr<Program> program = withProject();
        QCOMPARE((*program)({u"sync"_s}).status, 0);
        m_requestsInASync = m_github->requests.size();
        m_undisturbed = reportOf(*program);
        QVERIFY(m_undisturbed.size() > 1000);
    }

    void killedAtFiftyMomentsOfASync()
    {
        for (int kills = 0; kills < 50 && !QTest::currentTestFailed();) {
            const std::unique_ptr<Program> program = withProject();
            qint64 rows = 0;
            // A second kill meets what the first has left.
            for (int again = 0; again < 2; ++again) {
                m_github.resetCounts();
                const auto moment = qsizetype(m_random.bounded(qint64(m_requestsInASync)));
                QProcess process;
                program->start(process, {u"sync"_s});
                while (m_github->requests.size() < moment && !process.waitForFinished(1)) {}
                QThread::usleep(m_random.bounded(20'000U));
                process.kill();
                process.waitForFinished();
                kills += int(process.exitStatus() == QProcess::CrashExit);
                const qint64 before = std::exchange(rows, rowsOf(*program));
                QVERIFY(rows >= before);
            }
            compareAfterASync(*program);
        }
    }

    void killedWhileTakingTheLock()
    {
        const std::unique_ptr<Program> program = withProject();
        writeFile(program->path(u"data/sync-1.lock"_s), {});
        compareAfterASync(*program);
    }

    void killedDuringAMigration()
    {
        const auto program = std::make_unique<Program>();
        QVERIFY(QDir().mkpath(program->path(u"data"_s)));
        {
            // Enough old runs for the migration to take a while.
            SqlConnection sql(storeOf(*program).toStdString(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
            sql.exec("PRAGMA journal_mode = WAL");
            schema::migrate(sql, 3);
            sql.exec(
                "INSERT INTO projects (id, provider, server, remote_id, name, url, default_branch, archived) VALUES (2, 'none', '', '', 'old', '', '', 0);"
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 60000) "
                "INSERT INTO runs SELECT NULL, 2, i, i, 1, 0, 0, 0, 0, 0, 0, 0, i % 99, 0, 0, NULL, 0, i, i, i, 0, '', 3, 0, i % 7 FROM n");
        }
        const qint64 rows = rowsOf(*program);

        int interrupted = 0;
        for (int round = 0; round < 5 && ask(*program, "PRAGMA user_version") == 3; ++round) {
            QProcess process;
            program->start(process, {u"list"_s});
            while (QFileInfo(storeOf(*program) + u"-wal"_s).size() == 0 && !process.waitForFinished(1)) {}
            QThread::usleep(m_random.bounded(4000U) * ulong(round));
            process.kill();
            process.waitForFinished();
            interrupted += int(ask(*program, "PRAGMA user_version") == 3);
        }
        QVERIFY(interrupted > 0);
        QCOMPARE((*program)({u"list"_s}).status, 0);
        QCOMPARE(ask(*program, "PRAGMA user_version"), schema::currentVersion());
        QCOMPARE(rowsOf(*program), rows);
        QCOMPARE((*program)({u"remove"_s, u"old"_s}).status, 0);
        program->useToken(m_github.host(), FakeGitHub::token);
        QCOMPARE((*program)({u"add"_s, m_github.address()}).status, 0);
        compareAfterASync(*program);
    }

    void theDiskFillsUp()
    {
        const std::unique_ptr<Program> program = withProject();
        qint64 rows = 0;
        for (const rlim_t kilobytes : {0, 40, 65, 90}) {
            QProcess process;
            process.setChildProcessModifier([kilobytes] {
                const rlimit room{kilobytes << 10, kilobytes << 10};
                std::ignore = std::signal(SIGXFSZ, SIG_IGN);
                setrlimit(RLIMIT_FSIZE, &room);
            });
            program->start(process, {u"sync"_s});
            QVERIFY(process.waitForFinished());
            const QString messages = QString::fromUtf8(process.readAllStandardError());
            QVERIFY2(process.exitStatus() == QProcess::NormalExit && process.exitCode() != 0,
                     qPrintable(QString::number(kilobytes) + messages));
            VERIFY_CONTAINS(messages, u"disk is not full");
            const qint64 before = std::exchange(rows, rowsOf(*program));
            QVERIFY(rows >= before);
        }
        QVERIFY(rows > 0);
        compareAfterASync(*program);
    }

    void twoProcessesShareAStore()
    {
        const std::unique_ptr<Program> program = withProject();
        std::array<QProcess, 2> syncs;
        for (QProcess &process : syncs)
            program->start(process, {u"sync"_s});
        QCOMPARE((*program)({u"add"_s, m_github.address()}).status, 0);
        QCOMPARE((*program)({u"report"_s}).status, 0);
        for (QProcess &process : syncs)
            QVERIFY(process.waitForFinished() && process.exitCode() == 0);
        QCOMPARE(reportOf(*program), m_undisturbed);
    }

    void aDamagedStoreGivesBackWhatCanBeRead_data()
    {
        QTest::addColumn<QByteArray>("page");
        QTest::addColumn<double>("leastShare");
        const auto rootOf = [](const QByteArray &name) {
            return QByteArray("SELECT rootpage FROM sqlite_schema WHERE name = '" + name + '\'');
        };
        QTest::newRow("its header") << QByteArray("SELECT 1") << 1.0;
        QTest::newRow("an index") << rootOf("runs_by_time") << 1.0;
        QTest::newRow("the root of its jobs") << rootOf("jobs") << 0.9;
        QTest::newRow("a leaf of its jobs")
            << QByteArray("SELECT max(pageno) FROM dbstat WHERE name = 'jobs' AND pagetype = 'leaf'") << 0.4;
    }

    void aDamagedStoreGivesBackWhatCanBeRead()
    {
        QFETCH(QByteArray, page);
        QFETCH(double, leastShare);
        const std::unique_ptr<Program> program = withProject();
        compareAfterASync(*program);
        const qint64 rows = rowsOf(*program);
        const qint64 start = (ask(*program, page.constData()) - 1) * 4096;
        const QByteArray damaged = contentsOf(storeOf(*program)).replace(start, 4096, QByteArray(4096, 'x'));
        writeFile(storeOf(*program), damaged);

        const Program::Exit exit = (*program)({u"report"_s});
        QCOMPARE(exit.status, 2);
        const QFileInfo aside = QDir(program->path(u"data"_s)).entryInfoList({u"*.damaged-*[0-9]"_s}).at(0);
        VERIFY_CONTAINS(exit.messages, aside.filePath());
        QCOMPARE(contentsOf(aside.filePath()), damaged);
        VERIFY_CONTAINS((*program)({u"list"_s}).output, u"45 runs");
        QVERIFY2(double(rowsOf(*program)) >= leastShare * double(rows), QByteArray::number(rowsOf(*program)));
        compareAfterASync(*program);
    }

    void theWindowTellsOfDamageAndGoesOn()
    {
        Sandbox box(history(3, 2));
        QVERIFY(box.sync().problems.empty());
        SQLite::Database(box.environment().directory.storeFile().toStdString(), SQLite::OPEN_READWRITE)
            .exec("UPDATE records SET value = x'00'");
        WindowDriver driver(box, FakeGitHub::token);
        QVERIFY(driver.settle());
        VERIFY_CONTAINS(driver.text(), u"is kept as");
        QCOMPARE(driver.snapshot()->runs.size(), 3);
    }
};

RUNBOARD_TEST(CrashesTest)

} // namespace runboard::test

#include "crashes_test.moc"
