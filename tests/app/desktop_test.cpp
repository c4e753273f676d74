#include "models/domain/projects/notice.h"
#include "models/providers/registry.h"
#include "models/store/codehostrecords.h"
#include "models/store/datadirectory.h"
#include "tests/support/desktopsession.h"
#include "tests/support/fakegithub.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"

namespace runboard::test {

/// The real program on a real display, session bus, notification daemon and tray.
class DesktopTest : public QObject
{
    Q_OBJECT

    static constexpr int patience = 60'000;
    static constexpr bool usesDBus = RUNBOARD_USES_DBUS != 0;

    struct Scene
    {
        Scene()
        {
            runboard.useToken(github.host(), FakeGitHub::token);
            runboard({u"add"_s, github.address()});
            session.emplace(runboard.environment());
        }

        QProcess &start(const QStringList &arguments)
        {
            return session->start(QString::fromUtf8(RUNBOARD_PROGRAM),
                                  QStringList{u"--data-dir"_s, runboard.path(u"data"_s)} + arguments);
        }

        bool hasLookedOnce() const
        {
            Database database = must(DataDirectory(runboard.path(u"data"_s), vocabularyOf).openStore());
            return must(store::record<NoticeLedger>(database, {.id = ProjectId(1)}))
                .value_or(NoticeLedger())
                .since.has_value();
        }

        QString window()
        {
            return session->run(u"xdotool"_s, {u"search"_s, u"--onlyvisible"_s, u"--name"_s, u"acme/app"_s}).trimmed();
        }

        void press(const QString &keys)
        {
            session->run(u"xdotool"_s, {u"windowfocus"_s, u"--sync"_s, window(), u"sleep"_s, u"0.5"_s, u"key"_s, keys});
        }

        void push(const QString &status)
        {
            const qint64 number = std::ssize(github->runs) + 1;
            github->runs.push_back(
                run(number, {job(u"<b>build</b>"_s, status, {u"<i>a</i> & b"_s})}, systemTime() + number * 1s));
        }

        FakeGitHub github{{run(1, {job(u"<b>build</b>"_s)}, systemTime() - 1h)}};
        Program runboard;
        std::optional<DesktopSession> session;
    };

private slots:
    void initTestCase()
    {
        if (const QStringList missing = DesktopSession::missingPrograms(); !missing.isEmpty())
            QSKIP(qPrintable(u"skipped: not installed: "_s + missing.join(u' ')));
    }

    void withoutDBusItTellsThroughQtsTray()
    {
        if (usesDBus)
            QSKIP("skipped: this build uses D-Bus");
        Scene scene;
        DesktopSession &session = *scene.session;
        QVERIFY(session.open() && session.addTray());
        scene.start({});
        QTRY_VERIFY_WITH_TIMEOUT(!scene.window().isEmpty() && scene.hasLookedOnce(), patience);
        scene.push(failed);
        scene.press(u"F5"_s);
        QTRY_COMPARE_WITH_TIMEOUT(session.notifications().size(), 1, patience);
        VERIFY_CONTAINS(session.notifications().at(0), u"main failed once");
    }

    void livesInTheTrayAndOpensTheRunOfANotice()
    {
        if (!usesDBus)
            QSKIP("skipped: this build has no D-Bus");
        Scene scene;
        DesktopSession &session = *scene.session;
        QVERIFY(session.open() && session.addTray());
        QProcess &program = scene.start({u"--tray"_s});
        QTRY_VERIFY_WITH_TIMEOUT(session.trayProperty(u"RegisteredStatusNotifierItems"_s).contains(u"string"),
                                 patience);
        QTRY_VERIFY_WITH_TIMEOUT(scene.hasLookedOnce(), patience);
        QVERIFY(scene.window().isEmpty());

        // A second start raises the first, and a command can sync beside it.
        QVERIFY(scene.start({}).waitForFinished(patience));
        QTRY_VERIFY_WITH_TIMEOUT(!scene.window().isEmpty(), patience);
        scene.push(failed);
        QCOMPARE(scene.runboard({u"sync"_s}).status, 0);
        scene.press(u"F5"_s);
        QTRY_COMPARE_WITH_TIMEOUT(session.notifications().size(), 1, patience);
        VERIFY_CONTAINS(session.notifications().at(0), u"main failed once: <b>build</b> fails");
        VERIFY_CONTAINS(session.notifications().at(0), u"&lt;i&gt;a&lt;/i&gt; &amp; b");

        scene.press(u"ctrl+w"_s);
        QTRY_VERIFY_WITH_TIMEOUT(scene.window().isEmpty(), patience);
        QCOMPARE(program.state(), QProcess::Running);
        session.run(u"dunstctl"_s, {u"action"_s, u"0"_s});
        // Only a run's page asks for its artifacts.
        const auto hasOpened = [&](qint64 number) {
            return scene.github->count(scene.github->run(number).id.value + u"/artifacts"_s) > 0;
        };
        QTRY_VERIFY_WITH_TIMEOUT(!scene.window().isEmpty() && hasOpened(2), patience);

        scene.push(passed);
        scene.press(u"F5"_s);
        QTRY_COMPARE_WITH_TIMEOUT(session.notifications().size(), 2, patience);
        VERIFY_CONTAINS(session.notifications().at(1), u"main is fixed");

        QVERIFY(scene.start({scene.github.address() + u"/actions/runs/"_s + scene.github->run(1).id.value})
                    .waitForFinished(patience));
        QTRY_VERIFY_WITH_TIMEOUT(hasOpened(1), patience);
        scene.press(u"ctrl+q"_s);
        QVERIFY(program.state() == QProcess::NotRunning || program.waitForFinished(patience));
        QVERIFY(program.exitStatus() == QProcess::NormalExit && program.exitCode() == 0);
        QCOMPARE(session.notifications().size(), 2);
    }

    void withoutATrayItKeepsItsWindowAndStillTells()
    {
        if (!usesDBus)
            QSKIP("skipped: this build has no D-Bus");
        Scene scene;
        QVERIFY(scene.session->open());
        QProcess &program = scene.start({u"--tray"_s});
        QTRY_VERIFY_WITH_TIMEOUT(!scene.window().isEmpty() && scene.hasLookedOnce(), patience);
        scene.push(failed);
        scene.press(u"F5"_s);
        QTRY_COMPARE_WITH_TIMEOUT(scene.session->notifications().size(), 1, patience);
        QVERIFY(!scene.window().isEmpty());
        scene.press(u"ctrl+w"_s);
        QVERIFY(program.state() == QProcess::NotRunning || program.waitForFinished(patience));
    }
};

RUNBOARD_TEST(DesktopTest)

} // namespace runboard::test

#include "desktop_test.moc"
