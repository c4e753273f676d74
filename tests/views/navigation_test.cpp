#include "app/desktop/windowmemory.h"
#include "models/domain/projects/settings.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"
#include "views/widgets/charts/heatmapview.h"
#include "views/widgets/charts/trendchart.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTreeView>
#include <QWindow>

namespace runboard::test {

/// Getting about: back and forward, jumping, periods, and finding things as they were left.
class NavigationTest : public QObject
{
    Q_OBJECT

    static Run matrixRun(qint64 number, Time created, const QString &status = passed)
    {
        return run(number,
                   {job(u"t (linux, gcc)"_s), job(u"t (linux, clang)"_s), job(u"t (macos, gcc)"_s, status),
                    job(u"t (macos, clang)"_s)},
                   created);
    }

    static void press(WindowDriver &user, const QKeySequence &keys)
    {
        user.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&user.window));
        QTest::keySequence(&user.window, keys);
        QVERIFY(user.settle());
    }

    /// Without waiting for the list, as a quick typist would.
    static void jump(WindowDriver &user, const QString &text)
    {
        press(user, Qt::CTRL | Qt::Key_K);
        auto *field = user.find<QLineEdit>(u"A name, title, number, branch, commit, test or error"_s);
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
        QVERIFY(user.settle());
    }

    static bool showsPage(WindowDriver &user, const QString &title) { return user.text().split(u'\n').contains(title); }

private slots:
    void backAndForwardRetraceTheWay()
    {
        Sandbox box({matrixRun(1, noon)});
        QVERIFY(box.sync().problems.empty());
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        QVERIFY(!user.find(u"Back"_s)->isEnabled());
        press(user, Qt::CTRL | Qt::Key_5);
        user.click(u"Open the run"_s);
        press(user, Qt::CTRL | Qt::Key_7);

        press(user, Qt::ALT | Qt::Key_Left);
        VERIFY_CONTAINS(user.text(), u"CI run 1");
        QVERIFY(showsPage(user, u"Run"_s));
        QTest::mouseClick(user.window.windowHandle(), Qt::BackButton);
        QVERIFY(user.settle() && showsPage(user, u"Runs"_s));
        user.click(u"Back"_s);
        QVERIFY(showsPage(user, u"Overview"_s));
        press(user, Qt::ALT | Qt::Key_Right);
        QVERIFY(showsPage(user, u"Runs"_s));
        press(user, Qt::CTRL | Qt::Key_4);
        QVERIFY(!user.find(u"Forward"_s)->isEnabled());
    }

    void jumpingReachesWhatIsOutsideThePeriod()
    {
        const Time longAgo = noon - Days(60);
        Sandbox box({matrixRun(7, longAgo), matrixRun(70, noon, failed)});
        for (int number = 101; number <= 160; ++number) {
            PullRequest pull = pullRequest(number, u"head%1"_s.arg(number), u"base"_s, longAgo + 1h * number);
            pull.state = PullRequest::State::Closed;
            pull.updated = pull.created;
            box.github->codeHost.pulls.push_back(pull);
        }
        QVERIFY(box.sync().problems.empty());
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());

        jump(user, u"run 7"_s);
        VERIFY_CONTAINS(user.text(), u"CI run 7 ");
        jump(user, u"GCC macos"_s);
        VERIFY_CONTAINS(user.text(), u"CI run 70 ");
        VERIFY_CONTAINS(user.text(), u"t (macos, gcc)");
        QVERIFY(!user.snapshot()->findPull(101));
        jump(user, u"101"_s);
        QVERIFY(user.find<QLabel>(u"detailTitle"_s)->text().startsWith(u"#101 "));
        jump(user, u"acme/app"_s);
        QVERIFY(showsPage(user, u"Overview"_s));
        jump(user, u"no such thing"_s);
        QCOMPARE(user.find<QAbstractItemView>(u"Places found"_s)->model()->rowCount(), 0);
    }

    void theKeysOfSettingsStayAsReleased()
    {
        Sandbox box({matrixRun(1, noon)});
        QVERIFY(box.sync().problems.empty());
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        for (const Topic &topic : topics())
            user.open(topic.tab);

        const QString path = box.directory().settingsFile();
        QSettings file(path, QSettings::IniFormat);
        windowmemory::save(file, user.window, user.session.selection());
        Settings settings(path);
        settings.setTheme(u"dark"_s);
        settings.setQuietHours({});
        settings.setPaused(true);
        settings.setRejectingHosts({});
        QCOMPARE(
            file.allKeys().join(u' '),
            u"notices/paused notices/quiet notices/quietFrom notices/quietTo notices/rejectingHosts window/allProjects "
            u"window/branch window/days window/geometry window/pages window/project window/since window/theme window/workflow");

        const QVariantMap pages = windowmemory::viewState(file);
        for (
            const QString &released :
            u"annotations:Annotations;cancellations:Cancellations;deprecations:Deprecations;errors:Errors;matrix:allBranches;matrix:colour;pulls:Pull requests;runs:Runs;runs:outcomes;tests:Tests;trends:Jobs"_s
                .split(u';'))
            QVERIFY2(pages.value(released.section(u':', 0, 0)).toMap().contains(released.section(u':', 1)),
                     qPrintable(released));
    }

    void thePeriodCanStartOnAWeekday()
    {
        // Noon is on a Monday.
        Sandbox box({matrixRun(1, noon - Days(5), failed), matrixRun(2, noon - Days(2), failed), matrixRun(3, noon)});
        QVERIFY(box.sync().problems.empty());
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        user.choose(u"Period"_s, u"Since Friday"_s);
        QCOMPARE(user.snapshot()->runs.size(), 2);
        QCOMPARE(user.snapshot()->findings.at(0).kind(), Finding::Kind::Fixed);
        user.choose(u"Period"_s, u"Last 7 days"_s);
        QCOMPARE(user.snapshot()->runs.size(), 3);
    }

    void thePeriodIsComparedWithTheOneBefore()
    {
        Run slow = matrixRun(3, noon);
        *slow.jobs[0].completed += 35s;
        slow.updated += 35s;
        Sandbox box({matrixRun(1, noon - Days(70), cancelled), matrixRun(2, noon - Days(40)), slow,
                     matrixRun(4, noon + 1h, cancelled)});
        QVERIFY(box.sync().problems.empty());
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        press(user, Qt::CTRL | Qt::Key_7);
        const QString verdict = u"CI takes 50% longer than in the 28 days before. More is wasted."_s;
        VERIFY_CONTAINS(user.text(), verdict);

        Index index(box.directory());
        const PeriodComparison comparison = must(index.comparison(user.session.scope())).value();
        QCOMPARE(comparison.earlier.count(), 1);
        QCOMPARE(comparison.current.totalTimeLost(), 60s);
        for (const QString &format : {u"text"_s, u"json"_s, u"html"_s})
            VERIFY_CONTAINS(QString::fromUtf8(reportText(format, index, user.session.scope())), verdict);
        user.choose(u"Period"_s, u"Last 7 days"_s);
        VERIFY_CONTAINS(user.text(), u"nothing to compare with");
    }

    void aChartIsReadWithTheArrowKeys()
    {
        Sandbox box({matrixRun(1, noon - Days(1)), matrixRun(2, noon)});
        QVERIFY(box.sync().problems.empty());
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        press(user, Qt::CTRL | Qt::Key_7);
        auto *chart = user.find<TrendChart>(u"Runs a day"_s);
        QTest::keyClick(chart, Qt::Key_Left);
        QTest::keyClick(chart, Qt::Key_Left);
        VERIFY_CONTAINS(chart->accessibleDescription(), dayText(toLocal(noon - Days(1)).date()));
        QTest::keyClick(chart, Qt::Key_Return);
        QVERIFY(user.settle());
        QCOMPARE(user.find<QAbstractItemView>(u"Runs"_s)->model()->rowCount(), 1);
    }

    void theArrowKeysReachAPagesListAndAWorkflowsRuns()
    {
        Sandbox box({matrixRun(1, noon - 2h), matrixRun(2, noon - 1h, failed), matrixRun(3, noon)});
        QVERIFY(box.sync().problems.empty());
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        press(user, Qt::CTRL | Qt::Key_5);
        QCOMPARE(user.window.focusWidget(), user.find<QTreeView>(u"Runs"_s));

        press(user, Qt::CTRL | Qt::Key_1);
        auto *strips = user.find<QTreeView>(u"Workflows"_s);
        strips->setFocus();
        for (const Qt::Key key : {Qt::Key_Left, Qt::Key_Left, Qt::Key_Left, Qt::Key_Left, Qt::Key_Right})
            QTest::keyClick(strips, key);
        VERIFY_CONTAINS(strips->accessibleDescription(), u"CI run 2");
        QTest::keyClick(strips, Qt::Key_Return);
        QVERIFY(user.settle());
        VERIFY_CONTAINS(user.text(), u"CI run 2 ");
    }

    void eachProjectKeepsItsFilters()
    {
        Sandbox box({matrixRun(1, noon)});
        QVERIFY(box.sync().problems.empty());
        FakeGitHub other({matrixRun(1, noon)});
        other->name = u"acme/other"_s;
        WindowDriver user(box, FakeGitHub::token);
        user.session.editor().add({.provider = u"github"_s, .server = other.server().url(), .name = u"acme/other"_s},
                                  {}, this, [](const Result<Project> &) {});
        QVERIFY(user.settle());
        user.choose(u"Branch"_s, u"main"_s);
        user.click(u"Projects"_s, 1);
        QCOMPARE(user.session.selection().branch, QString());
        user.click(u"Projects"_s, 2);
        QCOMPARE(user.session.selection().branch, u"main"_s);
    }

    void columnsFiltersAndAxesAreAsTheyWereLeft()
    {
        Sandbox box({matrixRun(1, noon - 1h, failed), matrixRun(2, noon)});
        QVERIFY(box.sync().problems.empty());
        QSettings settings(box.folder.filePath(u"window.ini"_s), QSettings::IniFormat);
        const auto shapeOf = [](WindowDriver &user) {
            const HeatGrid &grid = user.find<HeatmapView>(u"Matrix of the run"_s)->heatmap().grid();
            return std::pair(grid.rows.size(), grid.columns.size());
        };
        Selection left;
        int hidden = 0;
        std::pair<size_t, size_t> shape;
        {
            WindowDriver user(box, FakeGitHub::token);
            QVERIFY(user.settle());
            user.choose(u"Branch"_s, u"main"_s);
            user.choose(u"Period"_s, u"Since Friday"_s);
            press(user, Qt::CTRL | Qt::Key_5);
            user.click(u"Failed"_s);
            QHeaderView *header = user.find<QTreeView>(u"Runs"_s)->header();
            header->moveSection(3, 1);
            QMenu *columns = header->actions().first()->menu();
            emit columns->aboutToShow();
            const QList<QAction *> entries = columns->actions();
            QAction *shown = *std::ranges::find_if(entries, &QAction::isChecked);
            shown->trigger();
            hidden = header->hiddenSectionCount();
            header->setSortIndicator(0, Qt::DescendingOrder);
            press(user, Qt::CTRL | Qt::Key_4);
            user.choose(u"Colour"_s, u"duration"_s);
            const auto before = shapeOf(user);
            user.trigger(u"compiler"_s);
            shape = shapeOf(user);
            QVERIFY(shape != before);
            left = user.session.selection();
            windowmemory::save(settings, user.window, left);
        }

        WindowDriver user(box, FakeGitHub::token);
        user.session.select(windowmemory::selection(settings));
        user.window.restoreViewState(windowmemory::viewState(settings));
        QVERIFY(user.settle());
        QCOMPARE(user.session.selection(), left);
        press(user, Qt::CTRL | Qt::Key_5);
        const auto *runs = user.find<QTreeView>(u"Runs"_s);
        QCOMPARE(runs->model()->rowCount(), 1);
        QCOMPARE(runs->header()->logicalIndex(1), 3);
        QCOMPARE(runs->header()->hiddenSectionCount(), hidden);
        QCOMPARE(runs->header()->sortIndicatorSection(), 0);
        press(user, Qt::CTRL | Qt::Key_4);
        QCOMPARE(user.find<QComboBox>(u"Colour"_s)->currentText(), u"duration"_s);
        QCOMPARE(shapeOf(user), shape);
    }

    void theAboutBoxNamesTheLicence()
    {
        Sandbox box({matrixRun(1, noon)});
        QVERIFY(box.sync().problems.empty());
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        user.trigger(u"About Runboard"_s);
        VERIFY_CONTAINS(user.text(), u"Runboard as distributed is under GPL-3.0");
    }
};

RUNBOARD_TEST(NavigationTest)

} // namespace runboard::test

#include "navigation_test.moc"
