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
        process.start(m_home.filePath(u"gitea"_s),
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
        const QString program = qEnvironmentVariable("RUNBOARD_TEST_GITEA", QStandardPaths::findExecutable(u"gitea"_s));
        if (program.isEmpty())
            QSKIP("skipped: gitea is not installed");
        // The user that it runs as may not be allowed into the checkout.
        QVERIFY(QFile::copy(QFileInfo(program).canonicalFilePath(), m_home.filePath(u"gitea"_s)));
    }

    void readsRunsPullRequestsAndInvalidWorkflowsAsOwnerAndAsCollaborator()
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
            "name: CI\non: push\njobs:\n  test:\n    runs-on: none\n    strategy:\n      matrix:\n"
            "        qt: ['6.4', '6.5']\n        os: [linux, macos]\n    steps:\n      - run: echo\n";
        QCOMPARE(
            post(u"/repos/acme/app/contents/.gitea/workflows/ci.yml"_s, "{`content`:`" + workflow.toBase64() + "`}"),
            201);
        QTRY_VERIFY_WITH_TIMEOUT(hasRuns(1), 60'000);
        QCOMPARE(post(u"/repos/acme/app/contents/second.txt"_s, "{`content`:`eA==`}"), 201);
        QTRY_VERIFY_WITH_TIMEOUT(hasRuns(2), 60'000);

        for (const ExplainedRunPtr &run : snapshot->runs) {
            QCOMPARE(run->outcome, run->run.number == 1 ? Outcome::Cancelled : Outcome::Queued);
            QCOMPARE(run->latestJobs().size(), 4);
            QCOMPARE(run->layout->matrices().at(0).axes, (QStringList{u"qt"_s, u"os"_s}));
            QCOMPARE(run->layout->find(u"test (macos, 6.5)"_s)->entry->values, (QStringList{u"6.5"_s, u"macos"_s}));
            QCOMPARE(run->run.workflow, u"CI"_s);
        }

        QCOMPARE(post(u"/repos/acme/app/contents/third.txt"_s, "{`content`:`eA==`,`new_branch`:`topic`}"), 201);
        QCOMPARE(post(u"/repos/acme/app/pulls"_s, "{`title`:`A change`,`head`:`topic`,`base`:`main`}"), 201);
        QCOMPARE(post(u"/repos/acme/app/statuses/topic"_s, "{`context`:`lab`,`state`:`failure`}"), 201);
        QCOMPARE(
            post(u"/repos/acme/app/branch_protections"_s,
                 "{`rule_name`:`main`,`enable_push`:true,`enable_status_check`:true,`status_check_contexts`:[`e2e`]}"),
            201);
        QTRY_VERIFY_WITH_TIMEOUT(hasRuns(3), 60'000);
        QCOMPARE(snapshot->pulls.at(0).checks.at(0).check.name, u"lab"_s);
        QCOMPARE(snapshot->pulls.at(0).ruling.gaps().back(), (Gap{Gap::Kind::MissingCheck, u"e2e"_s}));

        QVERIFY(snapshot->state.unusableWorkflows().empty());
        QCOMPARE(post(u"/repos/acme/app/contents/.gitea/workflows/docs.yml"_s,
                      "{`content`:`" + QByteArray("on: [push\njobs:\n").toBase64() + "`}"),
                 201);
        QTRY_VERIFY_WITH_TIMEOUT(hasRuns(4), 60'000);
        QCOMPARE(snapshot->state.unusableWorkflows().at(0).path, u".gitea/workflows/docs.yml"_s);

        // The server refuses its list of runs to everyone but the owner.
        gitea(
            u"admin user create --username guest --random-password --email guest@example.invalid --must-change-password=false"_s);
        const QByteArray guestToken =
            gitea(u"admin user generate-access-token --username guest --scopes read:repository --raw"_s)
                .section(u'\n', -1)
                .toLatin1();
        Sandbox guest;
        guest.now = systemTime();
        const ProjectSync guestSync(guest.environment(), {guestToken, u"the test"_s}, {});
        const ProjectId seen = must(guestSync.add(project)).id;
        QVERIFY(guestSync.sync(seen, {}).problems.empty());
        QCOMPARE(snapshotOf(guest.directory(), seen, {}, systemTime())->runs.size(), 4);
    }
};

RUNBOARD_TEST(RealGiteaTest)

} // namespace runboard::test

#include "realgitea_test.moc"
