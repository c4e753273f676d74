#include "models/monitor/noticequeue.h"
#include "models/monitor/webhook.h"
#include "models/monitor/webhookposter.h"
#include "models/providers/registry.h"
#include "models/store/codehostrecords.h"
#include "models/store/projects.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"
#include "views/window/dialogs/settingsdialog.h"

#include "tests/support/needs.h"
#include <QDirIterator>
#include <QLineEdit>
#include <QProcess>

namespace runboard::test {

class WatchTest : public QObject
{
    Q_OBJECT

    static constexpr auto secretPath = u"/services/T0/secret-part";

    /// A chat service on loopback.
    struct Receiver
    {
        std::atomic<int> status = 200;
        std::atomic<int> arrivals = 0;
        std::mutex mutex;
        QByteArrayList bodies;
        HttpServer server{[this](const HttpServer::Request &request) {
            const std::scoped_lock lock(mutex);
            const int answer = status;
            if (answer == 200)
                bodies.append(request.body);
            ++arrivals;
            return HttpReply{answer};
        }};

        QByteArray address(QStringView path = secretPath) const { return server.url(path.toString()).toEncoded(); }
        QByteArrayList accepted()
        {
            const std::scoped_lock lock(mutex);
            return bodies;
        }
    };

    static Run runOfWorkflow(int number, const QString &status, Time created)
    {
        Run made = run(number, {job(u"job-%1-x"_s.arg(number), status)}, created);
        made.workflowId = made.workflow = QString::number(number);
        return made;
    }

private slots:
    void killsAndFaultsAroundDeliveriesLoseNoNotice()
    {
        NEEDS_POSIX("SIGTERM");
        Receiver receiver;
        FakeGitHub github({runOfWorkflow(100, passed, systemTime() - 1h)});
        Program program;
        program.useToken(github.host(), FakeGitHub::token);
        program.setVariable(u"RUNBOARD_WEBHOOK"_s, QString::fromLatin1(receiver.address()));
        QCOMPARE(program({u"add"_s, github.address()}).status, 0);
        Database database = must(DataDirectory(program.path(u"data"_s), vocabularyOf).openStore());
        const Project project = must(store::projects(database)).at(0);
        Index index(DataDirectory(program.path(u"data"_s), vocabularyOf));
        const auto ledger = [&] {
            return must(store::record<NoticeLedger>(database, project)).value_or(NoticeLedger());
        };
        // What a kill leaves between creating a lock and writing its owner there.
        QVERIFY(QDir().mkpath(program.path(u"data/cache"_s)));
        writeFile(program.path(u"data/sync-webhook.lock"_s), {});
        backdate(program.path(u"data/sync-webhook.lock"_s));
        QByteArray printed;
        const auto watchUntil = [&](const std::function<bool()> &isTime, bool kills) {
            QProcess process;
            program.start(process, {u"watch"_s});
            // Before it says so, it has no handler for signals.
            QByteArray said;
            const auto isWatching = [&] { return said.append(process.readAllStandardError()).contains("Watching"); };
            QVERIFY(QTest::qWaitFor([&] { return isWatching() && isTime(); }, 120'000));
            kills ? process.kill() : process.terminate();
            QVERIFY(process.waitForFinished());
            QVERIFY(kills || (process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0));
            printed += said + process.readAllStandardOutput() + process.readAllStandardError();
        };
        watchUntil([&] { return ledger().since.has_value(); }, false);

        int number = 0;
        for (const int status : {HttpServer::neverAnswer, 200, 500, HttpServer::dropConnection, 429, 200}) {
            receiver.status = status;
            // Once when the notice is stored, and once when its post arrives.
            for (const bool awaitsPost : {false, true}) {
                ++number;
                github->runs.push_back(runOfWorkflow(number, failed, systemTime()));
                const int before = receiver.arrivals;
                watchUntil(
                    [&] {
                        return std::ssize(ledger().history) == number && (!awaitsPost || receiver.arrivals > before);
                    },
                    true);
            }
        }
        watchUntil(
            [&] {
                return must(noticequeue::waiting(index, NoticeChannel::Webhook)).empty()
                    && must(noticequeue::waiting(index, NoticeChannel::Terminal)).empty();
            },
            false);
        for (int each = 1; each <= number; ++each) {
            QVERIFY2(receiver.accepted().join().contains("job-" + QByteArray::number(each) + "-x"),
                     qPrintable(QString::number(each)));
            QVERIFY(printed.contains("job-" + QByteArray::number(each) + "-x"));
        }
        QVERIFY(!printed.contains("secret-part"));
        for (QDirIterator files(program.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext();)
            QVERIFY(!contentsOf(files.next()).contains("secret-part"));
    }

    void textStaysTextAndMentionsNobody_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QByteArray>("sign");
        QTest::addColumn<QByteArrayList>("absent");
        QTest::newRow("slack") << "/services/a/b" << QByteArray("\x22mrkdwn\x22:false")
                               << QByteArrayList{"<!channel>", "<b>"};
        QTest::newRow("discord") << "/api/webhooks/1/b" << QByteArray("{\x22parse\x22:[]}")
                                 << QByteArrayList{"**bold**", "[a]("};
        QTest::newRow("teams") << "/workflows/a/triggers" << QByteArray("TextRun") << QByteArrayList{"<at>", "{{DATE"};
        QTest::newRow("matrix") << "/webhook/a" << QByteArray("\x22html\x22") << QByteArrayList{"<at>", "<!channel>"};
    }

    void textStaysTextAndMentionsNobody()
    {
        QFETCH(QString, path);
        QFETCH(QByteArray, sign);
        QFETCH(QByteArrayList, absent);
        Receiver receiver;
        Network network;
        const QString hostile =
            u"@everyone @room <!channel> <at>ann</at> <b>x</b> **bold** [a](https://evil.example) {{DATE(1)}} \x1b[31m"_s;
        must(must(Webhook::at(" " + receiver.address(path) + "\r\n", network))
                 .post(std::array{ChatLine{hostile, hostile.repeated(300)}}, {}));
        const QByteArray body = receiver.accepted().at(0);
        QVERIFY(Json::parse(body) && body.contains(sign) && body.contains("everyone"));
        QVERIFY(body.size() <= (path.contains(u"api") ? 2000 : 24'000));
        for (const QByteArray &live : absent << "@everyone" << "@room" << "https://evil" << "\\u001b")
            QVERIFY2(!body.contains(live), live.constData());
    }

    void aBadAddressIsRefusedWithoutBeingRepeated()
    {
        for (const QString &address : {u"secret-part"_s, u"ftp://127.0.0.1/secret-part"_s}) {
            Program program;
            program.setVariable(u"RUNBOARD_WEBHOOK"_s, address);
            const Program::Exit exit = program({u"watch"_s});
            QCOMPARE(exit.status, 2);
            QVERIFY(exit.messages.contains(u"https://") && !exit.messages.contains(u"secret-part"));
        }
    }

    void theWindowTestsTheWebhookAndPostsADigestEachWeek()
    {
        Receiver receiver;
        Sandbox box({run(1, {job(u"t"_s)}, noon - 2h), run(2, {job(u"t"_s, failed)}, noon - 1h)});
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        Settings settings(box.directory().settingsFile());
        (new SettingsDialog(user.session, settings, false, &user.window))->open();
        QTest::keyClicks(user.find<QLineEdit>(u"Address of a Slack, Discord, Teams or Matrix webhook"_s),
                         QString::fromLatin1(receiver.address()));
        user.click(u"Send a test"_s);
        VERIFY_CONTAINS(user.text(), u"The webhook took the test.");
        user.click(u"OK"_s);
        QVERIFY(user.keychain.secrets.values().contains(receiver.address()));

        // Noon is on a Monday.
        settings.setDigestPostedAt(noon - Days(7));
        WebhookPoster poster(user.monitor, settings);
        QVERIFY(user.settle());
        poster.post();
        QVERIFY(user.settle());
        QCOMPARE(receiver.accepted().size(), 2);
        QVERIFY(receiver.accepted().last().contains("Red: acme/app.")
                && receiver.accepted().last().contains("t fails"));
        QVERIFY(!contentsOf(box.directory().settingsFile()).contains("secret-part"));
    }
};

RUNBOARD_TEST(WatchTest)

} // namespace runboard::test

#include "watch_test.moc"
