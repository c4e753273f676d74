#include "models/providers/recognition.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTcpServer>

#include <unistd.h>

namespace runboard::test {

/// A real Gitea on loopback, with no runner.
class RealGiteaTest : public QObject
{
    Q_OBJECT

    void startGitea(QProcess &process, const QStringList &arguments) const
    {
        constexpr uid_t nobody = 65534;
        QProcessEnvironment environment;
        environment.insert(u"PATH"_s, qEnvironmentVariable("PATH"));
        environment.insert(u"HOME"_s, m_home.path());
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_home.path());
        // It refuses to run as root.
        process.setChildProcessModifier([] {
            if (geteuid() == 0 && (setgid(nobody) != 0 || setuid(nobody) != 0))
                _exit(1);
        });
        process.start(u"gitea"_s,
                      QStringList{u"-w"_s, m_home.path(), u"-c"_s, m_home.filePath(u"app.ini"_s)} + arguments);
    }

    QString gitea(const QString &arguments) const
    {
        QProcess process;
        startGitea(process, arguments.split(u' '));
        process.waitForFinished(120'000);
        return QString::fromUtf8(process.readAllStandardOutput()).trimmed();
    }

    QTemporaryDir m_home;

private slots:
    void initTestCase()
    {
        if (QStandardPaths::findExecutable(u"gitea"_s).isEmpty())
            QSKIP("skipped: gitea is not installed");
    }

    void showsTheQueuedAndTheCancelledRunWithTheirAxes()
    {
        QTcpServer free;
        QVERIFY(free.listen(QHostAddress::LocalHost));
        const QByteArray port = QByteArray::number(free.serverPort());
        free.close();
        const QString root = u"http://127.0.0.1:"_s + QString::fromLatin1(port);
        writeFile(
            m_home.filePath(u"app.ini"_s),
            "[server]\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = " + port + "\nROOT_URL = " + root.toLatin1()
                + "\nOFFLINE_MODE = true\nDISABLE_SSH = true\n[database]\nDB_TYPE = sqlite3\n[security]\nINSTALL_LOCK = true\n"
                  "[actions]\nENABLED = true\nDEFAULT_ACTIONS_URL = self\n[cron]\nENABLED = false\n"
                  "[cron.update_checker]\nENABLED = false\n[mirror]\nENABLED = false\n[log]\nLEVEL = Error\n");
        for (const QString &path : {m_home.path(), m_home.filePath(u"app.ini"_s)})
            QVERIFY(QFile::setPermissions(path, QFile::Permissions(0x7777)));
        gitea(u"migrate"_s);
        gitea(
            u"admin user create --username acme --random-password --email acme@example.invalid --must-change-password=false"_s);
        const QByteArray token = gitea(u"admin user generate-access-token --username acme --scopes all --raw"_s)
                                     .section(u'\n', -1)
                                     .toLatin1();

        QProcess server;
        startGitea(server, {u"web"_s});
        const auto stop = qScopeGuard([&] {
            server.kill();
            server.waitForFinished();
        });
        Sandbox box;
        box.now = systemTime();
        const auto post = [&](const QString &path, QByteArray json) {
            const HttpRequest request{QUrl(root + u"/api/v1"_s + path),
                                      {"Content-Type: application/json", "Authorization: token " + token},
                                      json.replace('`', '\x22')};
            return box.network.transport().exchange(request, {}).value_or(HttpReply()).status;
        };
        QVERIFY(QTest::qWaitFor([&] { return post(u"/version"_s, {}) != 0; }, 60'000));
        QCOMPARE(post(u"/user/repos"_s, "{`name`:`app`,`auto_init`:true,`default_branch`:`main`}"), 201);

        const ProjectSync sync(box.environment(), {token, u"the test"_s}, {});
        const Project project =
            must(sync.add(must(recognise(QUrl(root + u"/acme/app/actions"_s), {}, {}, box.network)).project));
        QCOMPARE(project.provider, u"gitea"_s);
        SnapshotPtr snapshot;
        const auto hasRuns = [&](size_t count) {
            const bool isSynced = sync.sync(project.id, {}).problems.empty();
            snapshot = snapshotOf(box.directory(), project.id, {}, systemTime());
            return isSynced && snapshot->runs.size() == count;
        };
        const QByteArray workflow =
            "on: push\njobs:\n  test:\n    runs-on: none\n    strategy:\n      matrix:\n"
            "        os: [linux, macos]\n        qt: ['6.4', '6.5']\n    steps:\n      - run: echo\n";
        QCOMPARE(
            post(u"/repos/acme/app/contents/.gitea/workflows/ci.yml"_s, "{`content`:`" + workflow.toBase64() + "`}"),
            201);
        QTRY_VERIFY_WITH_TIMEOUT(hasRuns(1), 60'000);
        QCOMPARE(post(u"/repos/acme/app/contents/second.txt"_s, "{`content`:`eA==`}"), 201);
        QTRY_VERIFY_WITH_TIMEOUT(hasRuns(2), 60'000);

        for (const ExplainedRunPtr &run : snapshot->runs) {
            QCOMPARE(run->outcome, run->run.number == 1 ? Outcome::Cancelled : Outcome::Queued);
            QCOMPARE(run->latestJobs().size(), 4);
            QCOMPARE(run->layout->matrices().at(0).axes, (QStringList{u"os"_s, u"qt"_s}));
            QCOMPARE(run->layout->find(u"test (macos, 6.5)"_s)->entry->values, (QStringList{u"macos"_s, u"6.5"_s}));
        }
    }
};

RUNBOARD_TEST(RealGiteaTest)

} // namespace runboard::test

#include "realgitea_test.moc"
