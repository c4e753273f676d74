#include "models/analysis/messages/deprecationtable.h"
#include "models/analysis/messages/messagerules.h"
#include "models/domain/base/text.h"
#include "tests/support/testing.h"

namespace runboard::test {

class MessageTest : public QObject
{
    Q_OBJECT

    static Message meaningOf(const QString &text) { return interpret({Annotation::Level::Failure, text}); }

private slots:
    void theRuleTableIsSound() { QCOMPARE(messageRuleFaults(), QStringList()); }

    void readsKindCauseAndSubject_data()
    {
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *message, const char *expected) {
            QTest::newRow(message) << QString::fromUtf8(expected);
        };
        row("##[error]The run was cancelled by @some-app[bot].\r\n", "cancellation user some-app[bot]");
        row("Canceling since a higher priority waiting request for 'a b' exists", "cancellation superseded a b");
        row("The strategy configuration was canceled because \"t._1\" failed", "cancellation fail-fast t._1");
        row("The job has exceeded the maximum execution time of 20m0s", "cancellation timeout");
        row("The action 'Run it's tests' has timed out after 5 minutes.", "cancellation timeout Run it's tests");
        row("The background step 'Serve' has timed out after 9 minutes.", "cancellation timeout Serve");
        row("The self-hosted runner: box-7 lost communication with the server. Verify the machine.",
            "cancellation runner-lost box-7");
        row("Error: The operation was canceled.", "cancellation unknown");
        row("write /var/x: no space left on device", "infrastructure");
        row("This is a scheduled Windows Server 2022 brownout. It will be removed on 1 March 2028.",
            "infrastructure windows-2022 2028-03-01");
        row("Node.js 24 is deprecated. These target it: a/b@v1, c/d/e@0123abc. From Sept. 3rd, 2028 on: https://x.y/2020-01-01-z/",
            "deprecation a/b@v1 c/d/e@0123abc 2028-09-03");
        row("Node.js 24 actions are deprecated.", "deprecation Node.js 24");
        row("The windows-2025 runner image is being retired.", "deprecation windows-2025");
        row("NOTE: ubuntu-26.04 jobs are being migrated on May 2, 2029", "deprecation ubuntu-26.04 2029-05-02");
        row("[Important] The `macos-26` label will move soon", "deprecation macos-26");
        row("⚠️ **Heads up!** windows-2025 runner images are being retired", "deprecation windows-2025");
        row("Reminder windows-2025 will point elsewhere", "deprecation windows-2025");
        row("Deprecation notice - Node.js 24 actions are deprecated.", "deprecation Node.js 24");
        row("INFO: This is a scheduled macOS 15 brownout.", "infrastructure macos-15");
        row("AssertionError: ubuntu-26.04 will use the cache", "other");
        row("fetch: The operation was canceled.", "other");
        row("warning: use of deprecated function `old::thing`", "deprecation old::thing");
        row("warning: ‘void f()’ is deprecated [-Wdeprecated-declarations]", "deprecation void f()");
        row("test_deprecated_flag: expected the job to be canceled", "other");
        row("AssertionError: 'x' is deprecated not raised", "other");
        row("test fetch: The operation was canceled.", "other");
        row("Test suite timed out after 5 minutes", "other");
    }

    void readsKindCauseAndSubject()
    {
        const Message message = meaningOf(QString::fromUtf8(QTest::currentDataTag()));
        QTEST(QStringList({kindKey(message.kind), message.cause ? causeKey(*message.cause) : QString(), message.by,
                           message.subjects.join(u' '), message.deadline.value_or(QDate()).toString(Qt::ISODate)})
                  .join(u' ')
                  .simplified(),
              "expected");
    }

    void masksWhatChangesFromRunToRun_data()
    {
        QTest::addColumn<QString>("one");
        QTest::addColumn<QString>("other");
        QTest::addColumn<bool>("same");
        QTest::newRow("duration") << u"timed out after 30012 ms"_s << u"timed out after 1m3.5s"_s << true;
        QTest::newRow("time") << u"at 2026-01-02T03:04:05Z"_s << u"at 2026-02-03 10:11:12.5"_s << true;
        QTest::newRow("ids") << u"pid 12 at 0x7ffe12ab, 3f2a9c1"_s << u"pid 977 at 0x55aa0010, 00b7e44"_s << true;
        QTest::newRow("temporary path") << u"no /tmp/a8Xq/out"_s << u"no /tmp/Zk01/out"_s << true;
        QTest::newRow("workspace") << u"/home/runner/work/a/a/src/x.c: ‘f’"_s << uR"(D:\a\a\a\src\x.c: 'f')"_s << true;
        QTest::newRow("values") << u"expected 4, got 5"_s << u"expected 4, got 6"_s << false;
        QTest::newRow("exit codes") << u"exit code 1"_s << u"exit code 137"_s << false;
        QTest::newRow("error codes") << u"error TS2322"_s << u"error TS2339"_s << false;
        QTest::newRow("versions") << u"no Python 3.9"_s << u"no Python 3.10"_s << false;
    }

    void masksWhatChangesFromRunToRun()
    {
        QFETCH(QString, one);
        QFETCH(QString, other);
        QTEST(meaningOf(one).key == meaningOf(other).key, "same");
    }

    void largerRunnersRetireWithTheirImage()
    {
        for (const QString &size : {u"-large"_s, u"-xlarge"_s}) {
            QVERIFY(isRetiringLabel(u"macos-14"_s + size));
            const DeprecationFacts facts = deprecationFacts(u"macos-14"_s + size, {});
            QCOMPARE(facts.deadline, QDate(2026, 11, 2));
            QCOMPARE(facts.replacement, QString(u"macos-15"_s + size));
        }
    }

    void takesTheAdviceFromADeprecation()
    {
        QCOMPARE(meaningOf(u"Input 'a' has been deprecated with message: It is gone. Use b instead"_s).advice,
                 u"Use b instead.");
    }
};

RUNBOARD_TEST(MessageTest)

} // namespace runboard::test

#include "message_test.moc"
