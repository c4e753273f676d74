#pragma once

#include "models/monitor/monitor.h"
#include "tests/support/sandbox.h"
#include "views/window/shell/mainwindow.h"

#include "models/topics/topics.h"
#include <QAbstractItemView>

namespace runboard::test {

/// The real window on a sandbox, worked by mouse and keyboard as a user would.
class WindowDriver
{
public:
    /// `token` is in the keychain from the start.
    explicit WindowDriver(Sandbox &sandbox, const QByteArray &token = {});

    [[nodiscard]] bool settle();

    /// The visible one with this accessible name, object name or text. The test ends if there is none.
    template <typename Widget = QWidget>
    Widget *find(const QString &name)
    {
        for (QWidget *widget : visibleWidgets()) {
            if (auto *match = dynamic_cast<Widget *>(widget); match && isCalled(*widget, name))
                return match;
        }
        qFatal("No visible widget is called %s", qPrintable(name));
    }

    /// What the index says under the present selection.
    SnapshotPtr snapshot();

    /// The text of every visible label and excerpt.
    QString text();
    /// By the sidebar and the tabs.
    void open(Tab tab);
    /// The text of a cell of a list, and its note.
    QString cell(const QString &view, int row, int column = 0);
    int rowCount(const QString &view) { return find<QAbstractItemView>(view)->model()->rowCount(); }
    void click(const QString &button);
    void click(const QString &view, int row, int column = 0, const QModelIndex &parent = {});
    void choose(const QString &chooser, const QString &choice);
    void trigger(const QString &menuEntry);

    MemoryKeychain keychain;
    Tokens tokens{keychain, {}};
    Monitor monitor;
    Session session{monitor};
    MainWindow window{session};

private:
    QList<QWidget *> visibleWidgets();
    static bool isCalled(const QWidget &widget, const QString &name);
};

} // namespace runboard::test
