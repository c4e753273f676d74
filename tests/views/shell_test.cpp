#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"
#include "views/widgets/lists/panes.h"
#include "views/window/dialogs/helpwindow.h"

#include "models/items/roles.h"
#include "models/providers/registry.h"
#include "views/window/pages/listpane.h"
#include <QClipboard>
#include <QDirIterator>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMenuBar>
#include <QShortcut>

namespace runboard::test {

/// What makes the window a desktop application: its menus, its help, and what the user can rearrange.
class ShellTest : public QObject
{
    Q_OBJECT

    static Run breakingRun(qint64 number)
    {
        return run(number, {job(u"a"_s), job(u"b"_s, failed, {u"boom"_s})}, noon - 9h + 1h * number);
    }

    static void drag(QWidget *widget, QPoint from, QPoint by)
    {
        QTest::mousePress(widget, Qt::LeftButton, {}, from);
        QTest::mouseMove(widget, from + by);
        QTest::mouseRelease(widget, Qt::LeftButton, {}, from + by);
    }

    static QStringList entriesOf(const QWidget &menu)
    {
        QStringList texts;
        for (const QAction *action : menu.actions()) {
            if (action->isVisible() && !action->isSeparator())
                texts.append(action->text().section(u'\t', 0, 0));
        }
        return texts;
    }

private slots:
    void theMenusShowEveryKeyAndWhatTheRowOffers()
    {
        Sandbox box({breakingRun(1)});
        QVERIFY(box.sync().problems.empty());
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        const auto *bar = user.window.findChild<QMenuBar *>();
        QCOMPARE(entriesOf(*bar).join(u' '), u"&File &Edit &Go &Project &Help");
        QStringList keys;
        for (const QAction *title : bar->actions()) {
            for (const QAction *action : title->menu()->actions())
                keys.append(action->shortcut().toString());
        }
        keys.removeAll(QString());
        QCOMPARE(keys.removeDuplicates(), 0);
        for (size_t page = 1; page <= firstTabs().size(); ++page)
            QVERIFY(keys.contains(u"Ctrl+%1"_s.arg(page)));
        QCOMPARE(firstTabs().size(), 7);
        QVERIFY(user.window.findChildren<QShortcut *>(Qt::FindDirectChildrenOnly).isEmpty());

        user.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&user.window));
        user.open(Tab::Runs);
        auto *runs = user.find<TableView>(u"Runs"_s);
        runs->setFocus();
        runs->setCurrentIndex(runs->model()->index(0, 0));
        QMenu *edit = bar->actions().at(1)->menu();
        emit edit->aboutToShow();
        QCOMPARE(entriesOf(*edit).mid(0, 5).join(u", "),
                 u"Search this page, Open, Open in browser, Open the run, Copy link");
        for (QAction *entry : edit->actions()) {
            if (entry->isVisible() && entry->text().startsWith(u"Copy link"))
                entry->trigger();
        }
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), u"/actions/runs/");
        edit->actions().at(1)->trigger();
        QVERIFY(user.settle());
        VERIFY_CONTAINS(user.text(), u"CI run 1");
    }

    void everyLinkOfTheManualLeadsSomewhere()
    {
        QWidget parent;
        auto *help = new HelpWindow(&parent);
        for (const Topic &topic : topics())
            QVERIFY2(help->showTopic(u"docs/"_s + topic.help), qPrintable(topic.name));
        QVERIFY(!help->showTopic(u"docs/using.md#no-such-heading"_s));

        QStringList dead;
        int links = 0;
        const QRegularExpression link(uR"(\]\(([\w./-]*\.md(?:#[\w-]+)?|#[\w-]+)\))"_s);
        for (QDirIterator files(u":/manual"_s, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            const QString path = files.next();
            for (const QRegularExpressionMatch &match : link.globalMatch(QString::fromUtf8(contentsOf(path)))) {
                ++links;
                if (!help->showTopic(QUrl(u"qrc"_s + path).resolved(QUrl(match.captured(1))).toString()))
                    dead.append(path + u": "_s + match.captured(1));
            }
        }
        QVERIFY(links > 50);
        QVERIFY2(dead.isEmpty(), qPrintable(dead.join(u'\n')));
    }

    void draggedPanesAndColumnsAreAsTheyWereLeft()
    {
        Sandbox box({breakingRun(1), breakingRun(2)});
        QVERIFY(box.sync().problems.empty());
        const auto sizesOf = [](WindowDriver &user) {
            const QHeaderView *header = user.find<TableView>(u"Results and speed"_s)->header();
            return QList{header->sectionSize(0), header->sectionSize(2),
                         user.find<Panes>(u"Jobs and detail"_s)->sizes().at(0),
                         user.find<Panes>(u"sidebar"_s)->sizes().at(0)};
        };
        QVariantMap state;
        QList<int> usual;
        QList<int> dragged;
        {
            WindowDriver user(box, FakeGitHub::token);
            QVERIFY(user.settle());
            user.open(Tab::Trends);
            usual = sizesOf(user);
            drag(user.find<TableView>(u"Results and speed"_s)->header()->viewport(), {usual.at(0), 5}, {-40, 0});
            drag(user.find<Panes>(u"Jobs and detail"_s)->handle(1), {5, 5}, {20, 0});
            QVERIFY(user.settle());
            QCOMPARE(sizesOf(user).at(2), usual.at(2) + 20);
            drag(user.find<Panes>(u"sidebar"_s)->handle(1), {2, 5}, {30, 0});
            QVERIFY(user.settle());
            dragged = sizesOf(user);
            QCOMPARE(dragged.at(1), usual.at(1) + 40);
            QVERIFY(dragged.at(3) > usual.at(3) + 20);
            state = user.window.viewState();
        }
        WindowDriver user(box, FakeGitHub::token);
        user.window.restoreViewState(state);
        QVERIFY(user.settle());
        user.open(Tab::Trends);
        QCOMPARE(sizesOf(user), dragged);
        user.find<TableView>(u"Results and speed"_s)->findChildren<QMenu *>().first()->actions().last()->trigger();
        QVERIFY(user.settle());
        QCOMPARE(sizesOf(user).at(1), usual.at(1));
    }

    void aRankingShowsItsFirstRowUntilOneIsChosen()
    {
        const QTemporaryDir folder;
        Queries queries(DataDirectory(folder.path(), vocabularyOf));
        ListPane pane(queries, u"Ranking"_s, u"Ranking"_s);
        const auto currentAmong = [&pane](const QString &keys, const QString &chosen = {}) {
            Table table{{{u"Name"_s, Fit::Wide}}};
            table.addHeading(u"All"_s);
            for (const QChar key : keys)
                table.add(key, {{key}});
            pane.setTable(table, chosen);
            return pane.list().currentKey();
        };
        QCOMPARE(currentAmong(u"c"_s), u"c");
        QCOMPARE(currentAmong(u"bc"_s), u"b");
        QCOMPARE(currentAmong(u"abc"_s, u"b"_s), u"b");
        QVERIFY(pane.list().setCurrentKey(u"c"_s));
        QCOMPARE(currentAmong(u"abcd"_s), u"c");
    }

    void everyListWithTitlesSorts()
    {
        Sandbox box({breakingRun(1)});
        QVERIFY(box.sync().problems.empty());
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        for (const Topic &topic : topics())
            user.open(topic.tab);
        QStringList unsorted;
        for (const ListPane *pane : user.window.findChildren<ListPane *>()) {
            if (!pane->list().isSortingEnabled())
                unsorted.append(pane->list().accessibleName());
        }
        QVERIFY(user.window.findChildren<ListPane *>().size() > 12);
        QCOMPARE(unsorted, QStringList());
    }

    void allProjectsAreShownTogetherOrOneIsAskedFor()
    {
        Sandbox box({breakingRun(1)});
        box.github->codeHost.pulls = {pullRequest(7, u"head"_s, u"base"_s, noon - 2h)};
        QVERIFY(box.sync().problems.empty());
        FakeGitHub other({breakingRun(5)});
        other->name = u"acme/other"_s;
        other->codeHost.pulls = {pullRequest(7, u"head"_s, u"base"_s, noon - 1h)};
        WindowDriver user(box, FakeGitHub::token);
        user.session.editor().add({.provider = u"github"_s, .server = other.server().url(), .name = u"acme/other"_s},
                                  {}, this, [](const Result<Project> &) {});
        QVERIFY(user.settle());
        user.trigger(u"All projects"_s);

        user.open(Tab::Pulls);
        const QAbstractItemModel *pulls = user.find<TableView>(u"Pull requests"_s)->model();
        QCOMPARE(pulls->rowCount(), 2);
        VERIFY_CONTAINS(pulls->index(0, 1).data(NoteRole).toString(), u"acme/other");
        user.open(Tab::Cost);
        QCOMPARE(user.find<TableView>(u"Cost: By runner"_s)->model()->index(0, 2).data(SortRole).toInt(), 4 * 60);
        user.choose(u"List"_s, u"By workflow"_s);
        QCOMPARE(user.rowCount(u"Cost: By workflow"_s), 2);

        user.open(Tab::Runs);
        VERIFY_CONTAINS(user.text(), u"Which project?");
        user.click(u"Which project"_s, 1);
        QCOMPARE(user.session.currentProject()->project.name,
                 user.find<TableView>(u"Projects"_s)->model()->index(2, 0).data().toString());
        QCOMPARE(user.find<TableView>(u"Runs"_s)->model()->rowCount(), 1);
    }

    void aDateOfAnotherYearShowsIt()
    {
        const QDate today = QDate::currentDate();
        QVERIFY(!dayText(today).contains(QString::number(today.year())));
        VERIFY_CONTAINS(dayText(today.addYears(-1)), QString::number(today.year() - 1));
    }
};

RUNBOARD_TEST(ShellTest)

} // namespace runboard::test

#include "shell_test.moc"
