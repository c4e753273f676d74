#include "tests/support/coveragefixtures.h"
#include "tests/support/fakeci.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"

#include <QDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>

namespace runboard::test {

class CoveragePagesTest : public QObject
{
    Q_OBJECT

private slots:
    void leadsFromAPullRequestToItsUncoveredLines()
    {
        CoveredProject box;
        box.project();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        VERIFY_CONTAINS(user.text(), u"Coverage\n80.00%");
        user.open(Tab::Pulls);
        VERIFY_CONTAINS(user.text(), u"Coverage 80.00% → 50.00% (-30.00%)");
        QCOMPARE(user.cell(u"Check"_s, 0, 1), u"test · CI");
        user.click(u"Show its coverage"_s);
        VERIFY_CONTAINS(user.text(), u"The base is the merge base");
        VERIFY_CONTAINS(user.find<QPlainTextEdit>(u"Diff"_s)->toPlainText(), u"3 missed  + second");
        user.click(u"Indirect changes"_s);
        QCOMPARE(user.cell(u"Indirect changes"_s, 0, 1), u"covered → missed");
        user.choose(u"Compare"_s, u"two commits"_s);
        QCOMPARE(user.cell(u"Coverage Diff"_s, 0, 1), u"80.00%");
    }

    void offersToAddTheServiceThatACheckLinksTo()
    {
        FakeCi jenkins(u"jenkins"_s);
        jenkins->runs = history(2, 1);
        CoveredProject box;
        const QString head = box.github->codeHost.pulls.at(0).head;
        box.github->codeHost.checks[head] = {commitStatus(u"jenkins"_s, u"success"_s, {}, jenkins.address() + u"2/"_s)};
        box.project();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        user.open(Tab::Pulls);
        user.click(u"Add its Jenkins project…"_s);
        user.click(u"Add project"_s);
        QTRY_COMPARE(user.session.projects().size(), 2);
        QVERIFY(user.settle());
        QCOMPARE(user.session.currentProject()->project.provider, u"jenkins"_s);
        QCOMPARE(user.session.currentProject()->storedRuns, 2);
    }

    void otherNamesInTheSourcesDialogTakeEffect()
    {
        CoveredProject box;
        box.project();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        user.open(Tab::Coverage);
        user.click(u"Sources…"_s);
        user.find<QLineEdit>(CoverageSettings::usualArtifactNames().join(u", "))->setText(u" *-linux , other"_s);
        user.click(u"OK"_s);
        VERIFY_CONTAINS(user.text(), u"From the artifact coverage-linux.");
    }

    void aProjectWithOnlyStatusesHasAnOverview()
    {
        Sandbox box;
        box.github->codeHost.pulls = {pullRequest(3, u"head"_s, u"base"_s, noon - Days(900))};
        box.github->codeHost.checks[u"head"_s] = {commitStatus(u"<b>jenkins</b>"_s, passed)};
        box.project();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        user.click(u"Pull request"_s, 0, 1);
        VERIFY_CONTAINS(user.cell(u"Check"_s, 0, 1), u"<b>jenkins</b>");
    }

    void droppedFilesAreComparedEvenWithNoProject()
    {
        Sandbox box;
        WindowDriver user(box);
        QVERIFY(user.settle());
        const auto drop = [&](const QMap<QString, QByteArray> &files) {
            QList<QUrl> urls;
            for (const auto [name, contents] : files.asKeyValueRange()) {
                writeFile(box.folder.filePath(name), contents);
                urls.append(QUrl::fromLocalFile(box.folder.filePath(name)));
            }
            QMimeData data;
            data.setUrls(urls);
            QDragEnterEvent enter({5, 5}, Qt::CopyAction, &data, {}, {});
            QDropEvent dropped({5, 5}, Qt::CopyAction, &data, {}, {});
            QCoreApplication::sendEvent(&user.window, &enter);
            QCoreApplication::sendEvent(&user.window, &dropped);
            QVERIFY(user.settle());
        };
        drop({{u"1.info"_s, lcov("a.c", "hm")},
              {u"2.info"_s, lcov("a.c", "hh")},
              {u"changes"_s, "--- a/a.c\n+++ b/a.c\n@@ -2 +2 @@\n-x\n+y\n"}});
        VERIFY_CONTAINS(user.text(), u"50.00% → 100.00% (+50.00%) patch 100.00%");
        user.click(u"Swap base and head"_s);
        VERIFY_CONTAINS(user.text(), u"100.00% → 50.00%");
        drop({{u"cut.info"_s, "SF:a.c\nDA:1"}});
        VERIFY_CONTAINS(user.text(), u"cut.info: line 2");
    }
};

RUNBOARD_TEST(CoveragePagesTest)

} // namespace runboard::test

#include "coveragepages_test.moc"
