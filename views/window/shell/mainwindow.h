#pragma once

#include "models/topics/output/place.h"
#include "views/widgets/controls/placeholder.h"
#include "views/window/shell/exportmenu.h"
#include <QCloseEvent>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QShowEvent>
#include <QStackedWidget>
#include <QVariantMap>

namespace runboard {

class AddProjectForm;
class MenuBar;
class Navigator;
class NoticeBar;
class Page;
class PageStack;
class Panes;

class ProjectQuestion;
class RunPage;
class Sidebar;
class TopBar;
class WelcomePage;

/// Puts the bars and pages together, shows the place that the navigator is at, and opens dialogs.
class MainWindow : public QWidget
{
    Q_OBJECT

public:
    explicit MainWindow(Session &session);

    void goTo(const Place &place);
    /// What it is about; for a digest, the list of past notices.
    void openNotice(const Notice &notice);
    /// For a notice that the desktop could not show.
    void showBanner(const Notice &notice);
    /// In the strip over the page.
    void remark(const QString &text);
    void bringForward();
    /// Opens the form for a new project, and returns it.
    AddProjectForm &askForProject();
    /// How the user has arranged the pages, for the next start.
    QVariantMap viewState() const;
    void restoreViewState(const QVariantMap &state);

signals:
    void addRequested();
    void sampleRequested();
    void settingsRequested();
    void closed();
    void quitRequested();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    Panes *buildShell();
    void connectMenuBar();
    void focusSearch();
    void showHelp(const QString &topic);
    std::optional<ExportMenu::Subject> exportSubject() const;
    void showNotices();
    void importHistory();
    void askWhereToJump();
    void adoptPage(Page *page);
    void refresh();
    void showTab(Tab tab);

    Placeholder::State emptyState();
    AddProjectForm &openForm(const QString &title);
    void askForToken();
    void onAdded(const std::optional<Link> &link, const QString &remark);

    Session &m_session;

    QStackedWidget *m_screens = new QStackedWidget;
    WelcomePage *m_welcome;
    Placeholder *m_startUp = new Placeholder;
    Panes *m_shell = nullptr;
    MenuBar *m_menuBar = nullptr;

    Sidebar *m_sidebar = nullptr;
    TopBar *m_topBar = nullptr;
    NoticeBar *m_notices = nullptr;
    PageStack *m_content;
    Placeholder *m_placeholder = new Placeholder;
    ProjectQuestion *m_question;
    RunPage *m_runPage;
    Navigator *m_navigator;
    /// The placeholder says why the page's query failed.
    bool m_showsFailure = false;
};

} // namespace runboard
