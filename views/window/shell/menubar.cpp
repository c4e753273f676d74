#include "views/window/shell/menubar.h"

#include "models/topics/topics.h"
#include <QApplication>
#include <QKeySequence>

namespace runboard {

MenuBar::MenuBar(QMenu *exports, QMenu *project)
{
    addFileMenu(exports);
    addEditMenu();
    addGoMenu();
    project->setTitle(Tr::tr("&Project"));
    addMenu(project);
    addHelpMenu();
    setState({});
    setHistory(false, false);
}

void MenuBar::addFileMenu(QMenu *exports)
{
    QMenu *menu = addMenu(Tr::tr("&File"));
    menu->addAction(Tr::tr("Add project…"), QKeySequence::New, this, &MenuBar::addRequested);
    menu->addAction(Tr::tr("Open coverage files…"), QKeySequence::Open, this, &MenuBar::coverageFilesRequested);
    menu->addSeparator();
    exports->setTitle(Tr::tr("Export"));
    m_needingAProject.append(menu->addMenu(exports));
    m_import = menu->addAction(Tr::tr("Import history…"), this, &MenuBar::importRequested);
    menu->addSeparator();
    menu->addAction(Tr::tr("Settings…"), Qt::CTRL | Qt::Key_Comma, this, &MenuBar::settingsRequested);
    menu->addSeparator();
    menu->addAction(Tr::tr("Close window"), Qt::CTRL | Qt::Key_W, this, &MenuBar::closeRequested);
    menu->addAction(Tr::tr("Quit"), Qt::CTRL | Qt::Key_Q, this, &MenuBar::quitRequested);
}

void MenuBar::addEditMenu()
{
    m_edit = addMenu(Tr::tr("&Edit"));
    m_needingAProject.append(
        m_edit->addAction(Tr::tr("Search this page"), QKeySequence::Find, this, &MenuBar::findRequested));
    connect(m_edit, &QMenu::aboutToShow, this, &MenuBar::offerFocusedActions);
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget * /*before*/, QWidget *now) {
        if (now && now != this && now->window() == window())
            m_focused = now;
    });
}

void MenuBar::offerFocusedActions()
{
    for (QAction *action : m_edit->actions().mid(1))
        m_edit->removeAction(action);
    QWidget *owner = m_focused;
    while (owner && owner->contextMenuPolicy() != Qt::ActionsContextMenu)
        owner = owner->parentWidget();
    if (owner && owner->isVisible())
        m_edit->addActions(owner->actions());
}

void MenuBar::addGoMenu()
{
    QMenu *menu = addMenu(Tr::tr("&Go"));
    m_back = menu->addAction(Tr::tr("Back"), QKeySequence::Back, this, [this] { emit stepRequested(-1); });
    m_forward = menu->addAction(Tr::tr("Forward"), QKeySequence::Forward, this, [this] { emit stepRequested(1); });
    m_leaveRun = menu->addAction(Tr::tr("Close the run"), Qt::Key_Escape, this, &MenuBar::runLeft);
    m_needingAProject.append(menu->addAction(Tr::tr("Jump to…"), Qt::CTRL | Qt::Key_K, this, &MenuBar::jumpRequested));
    m_allProjects =
        menu->addAction(Tr::tr("All projects"), Qt::CTRL | Qt::SHIFT | Qt::Key_P, this, &MenuBar::allProjectsRequested);
    menu->addSeparator();
    for (int number = 1; const Tab tab : firstTabs())
        m_needingAProject.append(menu->addAction(topicOf(tab).page, QKeySequence(u"Ctrl+%1"_s.arg(number++)), this,
                                                 [this, tab] { emit pageChosen(tab); }));
    m_needingAProject.append(
        menu->addAction(Tr::tr("Next tab"), Qt::CTRL | Qt::Key_PageDown, this, [this] { emit tabStepRequested(1); }));
    m_needingAProject.append(menu->addAction(Tr::tr("Previous tab"), Qt::CTRL | Qt::Key_PageUp, this,
                                             [this] { emit tabStepRequested(-1); }));
    menu->addSeparator();
    m_needingAProject.append(menu->addAction(Tr::tr("Notifications…"), this, &MenuBar::noticesRequested));
}

void MenuBar::addHelpMenu()
{
    QMenu *menu = addMenu(Tr::tr("&Help"));
    menu->addAction(Tr::tr("Help on this page"), Qt::Key_F1, this, [this] { emit helpRequested({}); });
    menu->addAction(Tr::tr("Manual"), this, [this] { emit helpRequested(u"README.md#manual"_s); });
    menu->addAction(Tr::tr("Keys"), this, [this] { emit helpRequested(u"docs/using.md#keys"_s); });
    menu->addSeparator();
    menu->addAction(Tr::tr("About Runboard"), this, &MenuBar::aboutRequested);
}

void MenuBar::setState(const State &state)
{
    for (QAction *action : std::as_const(m_needingAProject))
        action->setEnabled(state.projects > 0);
    m_allProjects->setEnabled(state.projects > 1);
    m_leaveRun->setEnabled(state.isRunOpen);
    // The sample's store is gone when the window closes.
    m_import->setEnabled(!state.isSample);
}

void MenuBar::setHistory(bool canGoBack, bool canGoForward)
{
    m_back->setEnabled(canGoBack);
    m_forward->setEnabled(canGoForward);
}

} // namespace runboard
