#include "app/desktop/presence.h"
#include "models/platform/autostart.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"
#include "views/window/dialogs/settingsdialog.h"

#include "tests/support/needs.h"
#include <QSignalSpy>

namespace runboard::test {

class NotifierTest : public QObject
{
    Q_OBJECT

    /// Two workflows that pass, in an open window.
    struct Watched : Sandbox
    {
        Watched()
            : Sandbox({in(u"1"_s, run(1, {job(u"a"_s)})), in(u"2"_s, run(2, {job(u"a"_s)}))})
        {
            project();
        }

        static Run in(const QString &workflow, Run made)
        {
            made.workflowId = workflow;
            return made;
        }

        void push(const QString &workflow, const QString &status)
        {
            const qint64 number = std::ssize(github->runs) + 1;
            github->runs.push_back(in(workflow, run(number, {job(u"a"_s, status)}, now + number * 1min)));
        }
    };

    static void syncIn(WindowDriver &user)
    {
        user.monitor.poller().syncAll();
        QVERIFY(user.settle());
    }

private slots:
    void afterSleepOrSilenceThereIsOneDigest()
    {
        Watched box;
        WindowDriver user(box, FakeGitHub::token);
        Settings settings(box.folder.filePath(u"settings.ini"_s));
        Notifier notifier(user.monitor, settings);
        QStringList titles;
        connect(&notifier, &Notifier::noticed, this, [&](const Notice &notice) { titles.append(notice.title); });
        const auto pushBoth = [&](const QString &status) {
            box.push(u"1"_s, status);
            box.push(u"2"_s, status);
        };
        QVERIFY(user.settle());
        pushBoth(failed);
        syncIn(user);
        QCOMPARE(std::exchange(titles, {}).size(), 2);

        pushBoth(passed);
        box.slept->store(8h);
        user.monitor.poller().checkClock();
        QVERIFY(user.settle());
        QCOMPARE(std::exchange(titles, {}), QStringList{u"2 things happened"_s});

        box.now += 8h;
        settings.setQuietHours({true, {21, 0}, {7, 0}});
        pushBoth(failed);
        syncIn(user);
        QCOMPARE(titles, QStringList());
        settings.setQuietHours({});
        notifier.deliver();
        QCOMPARE(titles, QStringList{u"2 things happened"_s});
    }

    void aRejectedTokenIsToldOnceEvenAfterARestart()
    {
        Watched box;
        int told = 0;
        for (const char *token : {"revoked", "revoked", FakeGitHub::token.constData(), "revoked"}) {
            WindowDriver user(box, token);
            Settings settings(box.folder.filePath(u"settings.ini"_s));
            Notifier notifier(user.monitor, settings);
            connect(&notifier, &Notifier::noticed, this,
                    [&](const Notice &notice) { told += int(notice.kind == Notice::Kind::Token); });
            QVERIFY(user.settle());
            syncIn(user);
        }
        QCOMPARE(told, 2);
    }

    void withNoServiceTheWindowTellsAndKeepsPastNotices()
    {
        Watched box;
        WindowDriver user(box, FakeGitHub::token);
        Settings settings(box.folder.filePath(u"settings.ini"_s));
        const Presence presence(user.monitor, settings, user.window, false);
        QVERIFY(user.settle());
        box.push(u"1"_s, u"in_progress"_s);
        syncIn(user);
        VERIFY_CONTAINS(Tray(user.monitor, settings).menu().actions().at(1)->text(), u"CI run 3 on main: about");
        user.window.goTo(Place::ofRun({box.github->run(3).id}));
        QVERIFY(user.settle());
        user.click(u"Notify me when this run ends"_s);
        QCOMPARE(box.snapshot()->project().preferences.awaitedRuns.size(), 1);
        user.open(Tab::Runs);

        box.github->run(3) = run(3, {job(u"a"_s, failed)}, box.now + 3min);
        syncIn(user);
        VERIFY_CONTAINS(user.text(), u"main failed once: a fails");
        user.trigger(u"Notifications…"_s);
        QCOMPARE(user.find<QAbstractItemView>(u"Past notifications"_s)->model()->rowCount(), 1);
        user.click(u"Past notifications"_s, 0);
        VERIFY_CONTAINS(user.text(), u"In a of CI run 3.");
    }

    void theSettingsDialogSavesRulesAndQuietHours()
    {
        Watched box;
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        Settings settings(box.folder.filePath(u"settings.ini"_s));
        (new SettingsDialog(user.session, settings, false, &user.window))->open();
        user.find<QCheckBox>(u"a deployment fails"_s)->click();
        user.find<QCheckBox>(u"Quiet hours"_s)->click();
        user.choose(u"Theme"_s, u"Dark"_s);
        user.click(u"OK"_s);
        QCOMPARE(box.snapshot()->project().preferences.silenced, QStringList{u"deployment"_s});
        QVERIFY(settings.theme() == u"dark" && settings.quietHours().contain(noon + 13h)
                && !settings.quietHours().contain(noon));
    }

    void startingAtLoginIsAnEntryThatQuotesItsCommand()
    {
        const QTemporaryDir home;
        NEEDS_POSIX("autostart folder");
        qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
        QVERIFY(!autostart::isEnabled());
        must(autostart::enable({u"/my apps/run$snapshot"_s, u"100%"_s}));
        QVERIFY(autostart::isEnabled());
        VERIFY_CONTAINS(QString::fromUtf8(contentsOf(home.filePath(u"autostart/runboard.desktop"_s))),
                        u"Exec=\"/my apps/run\\\\$snapshot\" \"100%%\"\n");
        must(autostart::disable());
        QVERIFY(!autostart::isEnabled());
    }
};

RUNBOARD_TEST(NotifierTest)

} // namespace runboard::test

#include "notifier_test.moc"
