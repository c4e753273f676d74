#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"
#include "tests/support/zip.h"
#include "views/widgets/lists/logview.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace runboard::test {

class DiagnosisTest : public QObject
{
    Q_OBJECT

    static Run buildRun(qint64 number, const QString &onMac)
    {
        return run(number,
                   {job(u"t (linux, 1)"_s), job(u"t (linux, 2)"_s), job(u"t (macos, 1)"_s, onMac),
                    job(u"t (macos, 2)"_s, onMac)},
                   noon + number * 1min);
    }

    /// main passed, then broke on macOS on a new image, with the reason only in the log.
    struct Broken : Sandbox
    {
        Broken()
            : Sandbox({buildRun(1, passed), buildRun(2, failed)})
        {
            github->files.insert(u".github/workflows/ci.yml"_s,
                                 u"jobs: {t: {strategy: {matrix: {os: [linux, macos], shard: [1, 2]}}}}"_s);
            for (const int number : {1, 2}) {
                for (const Job &job : buildRun(number, passed).jobs) {
                    github->downloads[qint64(job.id)] = "##[group]Runner Image\nVersion: " + QByteArray::number(number)
                        + "\n##[endgroup]\n" + QByteArray("building\n").repeated(200)
                        + (number == 2 ? "io.c:3:1: error: no hdf5.h\n" : "");
                }
            }
            sync();
        }
    };

    /// The first row is a heading.
    static QString firstProblem(WindowDriver &user) { return user.cell(u"Problems"_s, 1, 1); }
    static void openFirstProblem(WindowDriver &user) { user.click(u"Problems"_s, 1, 1); }

private slots:
    void twoClicksLeadFromTheOverviewToTheErrorLine()
    {
        Broken box;
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        VERIFY_CONTAINS(firstProblem(user), u"Every macos job fails (2 of 2): io.c:3: error: no hdf5.h");

        openFirstProblem(user);
        VERIFY_CONTAINS(user.text(), u"io.c:3: error: no hdf5.h");
        user.click(u"Open the log"_s);
        auto *log = user.find<LogView>(u"Log"_s);
        QCOMPARE(log->currentIndex().data().toString(), u"io.c:3:1: error: no hdf5.h");
        QVERIFY(log->viewport()->rect().contains(log->visualRect(log->currentIndex()).topLeft()));

        user.click(u"Compare with last pass"_s);
        const QString comparison = user.text();
        VERIFY_CONTAINS(comparison, u"It changed from 1 to 2.");
        VERIFY_CONTAINS(user.cell(u"Commit"_s, 0), u"Change 2 · it first failed here");
        VERIFY_CONTAINS(comparison, u"no hdf5.h");
        user.click(u"Back"_s);
        user.click(u"What changed since it passed?"_s);
        QCOMPARE(user.text(), comparison);

        QTest::keyClicks(user.find(u"Search the log"_s), u"VERSION"_s);
        QTRY_COMPARE(log->currentLine(), 1);
    }

    void anExpiredLogOrAMissingTokenIsSaidPlainly()
    {
        for (const QByteArray &token : {FakeGitHub::token, QByteArray()}) {
            Sandbox box({run(1, {job(u"a"_s, failed)})});
            box.sync();
            WindowDriver user(box, token);
            QVERIFY(user.settle());
            openFirstProblem(user);
            user.click(u"Open the log"_s);
            VERIFY_CONTAINS(user.text(), token.isEmpty() ? u"only to those who have a token" : u"has expired");
        }
    }

    void marksWhatIsNewAndKeepsAMute()
    {
        Sandbox box({buildRun(1, passed)});
        box.sync();
        {
            WindowDriver first(box, FakeGitHub::token);
            QVERIFY(first.settle());
            VERIFY_CONTAINS(first.text(), u"Nothing needs attention");
        }
        box.github->runs.push_back(buildRun(2, failed));
        {
            WindowDriver second(box, FakeGitHub::token);
            QVERIFY(second.settle());
            VERIFY_CONTAINS(firstProblem(second), u" · New · ");
            openFirstProblem(second);
            second.click(u"Mute"_s);
        }
        WindowDriver third(box, FakeGitHub::token);
        QVERIFY(third.settle());
        VERIFY_CONTAINS(third.text(), u"what you have muted");
        third.open(Tab::Problems);
        QCOMPARE(third.cell(u"Problems"_s, third.rowCount(u"Problems"_s) - 2, 1), u"Muted");
    }

    void showsAllProjectsAndOpensAFindingInItsOwn()
    {
        Broken box;
        FakeGitHub other({run(1, {job(u"a"_s)})});
        other->name = u"acme/other"_s;
        WindowDriver user(box, FakeGitHub::token);
        user.session.editor().add({.provider = u"github"_s, .server = other.server().url(), .name = u"acme/other"_s},
                                  {}, this, [](const Result<Project> &) {});
        QVERIFY(user.settle());
        user.click(u"Projects"_s, 0);
        QCOMPARE(user.find<QAbstractItemView>(u"Workflows"_s)->model()->rowCount(), 2);
        VERIFY_CONTAINS(firstProblem(user), u"acme/app");
        openFirstProblem(user);
        QCOMPARE(user.session.currentProject()->project.name, u"acme/app");
        QCOMPARE(user.find<QLabel>(u"detailTitle"_s)->text(), u"io.c:3: error: no hdf5.h");
    }

    void showsFailingTestsFromArtifacts()
    {
        Sandbox box({buildRun(1, passed), buildRun(2, failed)});
        box.github->run(2).artifacts = {
            {{u"7"_s, u"results-macos-2"_s, 100}, {u"8"_s, u"tests-huge"_s, qint64(2) << 30}}};
        box.github->downloads[7] =
            zipped({{"out.xml", "<testsuite><testcase name='halo'><failure message='boom'/></testcase></testsuite>"}});
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        user.window.goTo(Place::ofRun({run(2, {}).id}));
        QVERIFY(user.settle());
        user.click(u"Tests"_s);
        VERIFY_CONTAINS(user.text(), u"1 test fails.");
        VERIFY_CONTAINS(user.text(), u"past the limit of 50 MB");
        QCOMPARE(box.github->count(u"artifacts/8"_s), 0);
        QCOMPARE(user.find<QPlainTextEdit>(u"Message of the test"_s)->toPlainText(), u"boom");
    }

    void aRerunIsConfirmedAndNeverRetried()
    {
        Broken box;
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        user.window.goTo(Place::ofRun({run(2, {}).id}));
        QVERIFY(user.settle());
        user.trigger(u"Re-run failed jobs…"_s);
        user.click(u"Cancel"_s);
        QCOMPARE(box.github->count(u"/rerun"_s), 0);

        box.github->faults = {{u"/rerun"_s, {HttpServer::dropConnection}, 1}};
        for (const QString &answer : {u"may have happened"_s, u"sent for CI run 2"_s}) {
            box.github.resetCounts();
            user.trigger(u"Re-run failed jobs…"_s);
            user.click(u"Re-run failed jobs"_s);
            VERIFY_CONTAINS(user.text(), answer);
            QCOMPARE(box.github->count(u"/rerun-failed-jobs"_s), 1);
        }
        VERIFY_CONTAINS(user.text(), u"Running");
        user.trigger(u"Cancel the run…"_s);
        user.click(u"Cancel the run"_s);
        QCOMPARE(box.github->count(u"/cancel"_s), 1);
    }

    void renamesAnAxis()
    {
        Broken box;
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        user.open(Tab::Matrix);
        user.click(u"Axes…"_s);
        QTest::keyClicks(user.find(u"os"_s), u"shard"_s);
        VERIFY_CONTAINS(user.text(), u"already");
        user.find<QLineEdit>(u"os"_s)->setText(u"system"_s);
        user.click(u"OK"_s);
        QCOMPARE(std::get<Breakage>(box.snapshot()->findings.at(0).facts).verdict.patterns.at(0).values.at(0).first,
                 u"system");
    }

    void copiesTheFixOfADeprecation()
    {
        Sandbox box({run(1, {job(u"a"_s)})});
        box.github->run(1).jobs[0].labels = u"windows-2019"_s;
        box.github->files.insert(u".github/workflows/ci.yml"_s, u"jobs:\n  a:\n    runs-on: windows-2019\n"_s);
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        openFirstProblem(user);
        user.click(u"Show its jobs and the patch"_s);
        user.click(u"Copy the fix"_s);
        QCOMPARE(QGuiApplication::clipboard()->text(), u"runs-on: windows-2025");
    }
};

RUNBOARD_TEST(DiagnosisTest)

} // namespace runboard::test

#include "diagnosis_test.moc"
