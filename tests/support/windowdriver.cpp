#include "tests/support/windowdriver.h"

#include "tests/support/testing.h"

#include "models/items/roles.h"
#include "models/topics/output/mark.h"
#include <QAction>
#include <QComboBox>
#include <QTextEdit>

namespace runboard::test {

WindowDriver::WindowDriver(Sandbox &sandbox, const QByteArray &token)
    : monitor(sandbox.environment(), tokens)
{
    // No gh of the user's may be asked for a token.
    qputenv("PATH", sandbox.folder.path().toUtf8());
    keychain.secrets.insert(sandbox.github.host(), token);
    window.resize(1440, 880);
    window.show();
}

bool WindowDriver::settle()
{
    // Queries are answered in order, and one answer may lead to the next question.
    for (int calm = 0; calm < 4; calm = session.isSettled() ? calm + 1 : 0) {
        const QFuture<bool> last = session.queries().ask([](Index &) { return true; });
        if (!QTest::qWaitFor([&] { return last.isFinished() && session.isSettled(); }, 60'000))
            return false;
        QTest::qWait(2);
    }
    return true;
}

QList<QWidget *> WindowDriver::visibleWidgets()
{
    QList<QWidget *> widgets = window.findChildren<QWidget *>();
    widgets.removeIf([](const QWidget *widget) { return !widget->isVisible(); });
    return widgets;
}

bool WindowDriver::isCalled(const QWidget &widget, const QString &name)
{
    return widget.accessibleName() == name || widget.objectName() == name || widget.property("text").toString() == name;
}

QString WindowDriver::text()
{
    QStringList texts;
    for (const QWidget *widget : visibleWidgets()) {
        if (const auto *label = qobject_cast<const QLabel *>(widget))
            texts.append(label->accessibleName().isEmpty() ? label->text() : label->accessibleName());
        else if (const auto *edit = qobject_cast<const QTextEdit *>(widget))
            texts.append(edit->toPlainText());
    }
    return texts.join(u'\n');
}

void WindowDriver::open(Tab tab)
{
    QVERIFY(settle());
    const std::vector<Tab> pages = firstTabs();
    // The first row is a heading.
    click(u"Pages"_s, int(std::ranges::find(pages, tabsBeside(tab).front()) - pages.begin()) + 1);
    if (tabsBeside(tab).size() > 1)
        click(topicOf(tab).title);
}

void WindowDriver::click(const QString &button)
{
    auto *found = find<QAbstractButton>(button);
    QTest::mouseClick(found, Qt::LeftButton, {}, {found->height() / 2, found->height() / 2});
    QVERIFY(settle());
}

void WindowDriver::click(const QString &view, int row, int column, const QModelIndex &parent)
{
    auto *items = find<QAbstractItemView>(view);
    const QModelIndex index = items->model()->index(row, column, parent);
    items->scrollTo(index);
    QTest::mouseClick(items->viewport(), Qt::LeftButton, {}, items->visualRect(index).center());
    QVERIFY(settle());
}

void WindowDriver::choose(const QString &chooser, const QString &choice)
{
    auto *box = find<QComboBox>(chooser);
    QVERIFY2(box->findText(choice) >= 0, qPrintable(choice));
    box->setCurrentIndex(box->findText(choice));
    emit box->activated(box->currentIndex());
    QVERIFY(settle());
}

void WindowDriver::trigger(const QString &menuEntry)
{
    const QList<QAction *> actions = window.findChildren<QAction *>();
    const auto action = std::ranges::find(actions, menuEntry, &QAction::text);
    QVERIFY2(action != actions.end() && (*action)->isEnabled(), qPrintable(menuEntry));
    (*action)->trigger();
    QVERIFY(settle());
}

SnapshotPtr WindowDriver::snapshot()
{
    return snapshotOf(monitor.directory(), session.scope()->project().id, session.scope()->filter, session.now());
}

QString WindowDriver::cell(const QString &view, int row, int column)
{
    const QModelIndex index = find<QAbstractItemView>(view)->model()->index(row, column);
    return dotted({index.data().toString(), index.data(NoteRole).toString()});
}

} // namespace runboard::test
