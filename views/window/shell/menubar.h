#pragma once

#include "models/topics/output/place.h"
#include <QAction>
#include <QMenu>
#include <QMenuBar>
#include <QPointer>
#include <QWidget>

namespace runboard {

/// Every action of the window, with its key.
class MenuBar : public QMenuBar
{
    Q_OBJECT

public:
    struct State
    {
        size_t projects = 0;
        bool isSample = false;
        bool isRunOpen = false;
    };

    MenuBar(QMenu *exports, QMenu *project);

    void setState(const State &state);
    void setHistory(bool canGoBack, bool canGoForward);

signals:
    void addRequested();
    void coverageFilesRequested();
    void importRequested();
    void settingsRequested();
    void closeRequested();
    void quitRequested();
    void findRequested();
    void jumpRequested();
    /// Back is -1, and forward 1.
    void stepRequested(int step);
    void runLeft();
    void allProjectsRequested();
    /// With its first tab.
    void pageChosen(runboard::Tab tab);
    void tabStepRequested(int step);
    void noticesRequested();
    /// A file of the manual, perhaps with a heading. Empty for the part on the page that is shown.
    void helpRequested(const QString &topic);
    void aboutRequested();

private:
    void addFileMenu(QMenu *exports);
    void addEditMenu();
    void addGoMenu();
    void addHelpMenu();
    void offerFocusedActions();

    QMenu *m_edit = nullptr;

    QAction *m_import = nullptr;
    QAction *m_back = nullptr;
    QAction *m_forward = nullptr;
    QAction *m_leaveRun = nullptr;
    QAction *m_allProjects = nullptr;
    QList<QAction *> m_needingAProject;
    /// The keyboard takes the focus along to the menu bar, so this is the widget that had it before.
    QPointer<QWidget> m_focused;
};

} // namespace runboard
