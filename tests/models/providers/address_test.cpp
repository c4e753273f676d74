#include "models/domain/base/text.h"
#include "models/providers/address.h"
#include "tests/support/testing.h"

#include "tests/support/needs.h"
#include <QProcess>
#include <QTemporaryDir>

namespace runboard::test {

class AddressTest : public QObject
{
    Q_OBJECT

    static QString located(const QString &typed, const QProcessEnvironment &environment = {})
    {
        const Result<Address> address = parseAddress(typed, environment);
        return address ? address->project.server.toString() + u' ' + address->project.name : address.error().message;
    }

private slots:
    void readsWhatUsersPaste_data()
    {
        QTest::addColumn<QString>("expected");
        for (const char *typed :
             {"acme/app", " acme/app/\r\n", "\ufeffacme/app", "acme/app#12", "acme/app.git", "github.com/acme/app",
              "HTTPS://WWW.GitHub.com/acme/app/", "http://github.com/acme/app/pull/7/files?w=1#diff",
              "<https://github.com/acme/app/blob/main/a b.c>", "https://github.com:443//acme/app",
              "git@github.com:acme/app.git", "github.com:acme/app", "ssh://git@ssh.github.com:443/acme/app.git",
              "git://github.com/acme/app", "https://me:password@github.com/acme/app.git/",
              "https://api.github.com/repos/acme/app/actions/runs"})
            QTest::newRow(typed) << u"https://github.com acme/app"_s;
        QTest::newRow("https://Git.Example.com:8443/acme/app.js") << u"https://git.example.com:8443 acme/app.js"_s;
        QTest::newRow("ssh://git@git.example.com:2222/acme/app.git") << u"https://git.example.com acme/app"_s;
        QTest::newRow("https://git.example.com/api/v3/repos/acme/app") << u"https://git.example.com acme/app"_s;
        QTest::newRow("127.0.0.1:8411/acme/.github") << u"http://127.0.0.1:8411 acme/.github"_s;
        QTest::newRow("localhost:8411/acme/app") << u"http://localhost:8411 acme/app"_s;
    }

    void readsWhatUsersPaste() { QTEST(located(QString::fromUtf8(QTest::currentDataTag())), "expected"); }

    void refusesTheRestWithoutRepeatingIt()
    {
        for (const QString &typed : {u""_s, u"hunter2"_s, u"https://me:hunter2@github.com/"_s, u"ftp://hunter2/a/b"_s,
                                     u"a hunter2/b"_s, u"github.com/acme/.."_s}) {
            const Result<Address> address = parseAddress(typed, {});
            QVERIFY2(!address, qPrintable(typed));
            VERIFY_CONTAINS(address.error().message, u"owner/repo");
            QVERIFY(!address.error().message.contains(u"hunter2"));
        }
    }

    void aRunsAddressLeadsToItsJob()
    {
        QCOMPARE(must(parseAddress(u"github.com/acme/app/actions/runs/61806350920/job/7?pr=1"_s, {})).link,
                 (Link{{u"61806350920"_s}, JobId(7)}));
        QCOMPARE(must(parseAddress(u"github.com/acme/app/actions/runs/5/attempts/2"_s, {})).link, (Link{{u"5"_s}}));
    }

    void shorthandFollowsGhHost()
    {
        QProcessEnvironment environment;
        environment.insert(u"GH_HOST"_s, u"Git.Example.com:8443/"_s);
        QCOMPARE(located(u"acme/app"_s, environment), u"https://git.example.com:8443 acme/app");
    }

    void readsTheRemoteOfAClone()
    {
        NEEDS_PROGRAM("git");
        const QTemporaryDir clone;
        const auto git = [&](const QString &command) {
            return QProcess::execute(u"git"_s, QStringList{u"-C"_s, clone.path()} + command.split(u' '));
        };
        VERIFY_CONTAINS(located(clone.filePath(u"absent"_s)), u"no folder");
        QCOMPARE(git(u"init --quiet"_s), 0);
        VERIFY_CONTAINS(located(clone.path()), u"no remote");
        QCOMPARE(git(u"remote add backup https://example.com/other/thing"_s), 0);
        QCOMPARE(git(u"remote add origin git@github.com:acme/app.git"_s), 0);
        QCOMPARE(located(clone.path() + u'/'), u"https://github.com acme/app");
    }
};

RUNBOARD_TEST(AddressTest)

} // namespace runboard::test

#include "address_test.moc"
