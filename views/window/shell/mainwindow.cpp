#include "views/window/shell/mainwindow.h"

#include "models/topics/topics.h"
#include "views/window/dialogs/aboutdialog.h"
#include "views/window/dialogs/coveragefilesdialog.h"
#include "views/window/dialogs/helpwindow.h"
#include "views/window/dialogs/historydialogs.h"
#include "views/window/dialogs/jumpdialog.h"
#include "views/window/dialogs/noticesdialog.h"
#include "views/window/pages/welcomepage.h"
#include "views/window/shell/emptystate.h"
#include "views/window/shell/menubar.h"
#include "views/window/shell/navigator.h"
#include "views/window/shell/noticebar.h"
#include "views/window/shell/pagestack.h"
#include "views/window/shell/projectmenu.h"
#include "views/window/shell/projectquestion.h"
#include "views/window/shell/sidebar.h"
#include "views/window/shell/statusbar.h"
#include "views/window/shell/topbar.h"
#include <QMimeData>
#include <QWindow>

namespace runboard {

MainWindow::MainWindow(Session &session)
    : m_session(session)
    , m_welcome(new WelcomePage(session.accounts(), session.editor()))
    , m_content(new PageStack(session))
    , m_question(new ProjectQuestion)
    , m_runPage(new RunPage(session.queries(), session.requests(), session.editor()))
    , m_navigator(new Navigator(session, *m_runPage, this))
{
    m_shell = buildShell();
    for (QWidget *screen : std::initializer_list<QWidget *>{m_startUp, m_welcome, m_shell})
        m_screens->addWidget(screen);
    setLayout(column({m_screens}));
    layout()->setMenuBar(m_menuBar);
    setMinimumSize(900, 600);
    setAcceptDrops(true);
    connectMenuBar();

    connect(m_navigator, &Navigator::moved, this, &MainWindow::refresh);
    connect(m_content, &PageStack::pageCreated, this, &MainWindow::adoptPage);
    connect(m_welcome, &WelcomePage::sampleRequested, this, &MainWindow::sampleRequested);
    connect(m_welcome, &WelcomePage::importRequested, this, &MainWindow::importHistory);
    connect(&m_welcome->form(), &AddProjectForm::added, this, &MainWindow::onAdded);
    connect(&session, &Session::scopeChanged, this, [this] {
        if (isVisible())
            refresh();
    });
    connect(&session, &Session::storeSetAside, this,
            [this](const QString &notice) { warn(this, Tr::tr("The store was damaged"), notice); });
    const auto refreshPlaceholder = [this] {
        if (m_screens->currentWidget() == m_startUp || (m_content->currentWidget() == m_placeholder && !m_showsFailure))
            refresh();
    };
    connect(&session, &Session::projectsChanged, this, refreshPlaceholder);
    connect(&session.requests(), &ServiceRequests::statusChanged, this, refreshPlaceholder);
    connect(&session.queries(), &Queries::progressChanged, this, refreshPlaceholder);
    refresh();
}

Panes *MainWindow::buildShell()
{
    auto *menu = new ProjectMenu(m_session, this);
    auto *status = new StatusBar(m_session);
    m_sidebar = new Sidebar(m_session);
    m_topBar = new TopBar(m_session, menu);
    m_notices = new NoticeBar(m_session);
    m_content->setContentsMargins(20, 16, 20, 16);
    m_content->addWidget(m_placeholder);
    m_content->addWidget(m_question);
    m_content->addWidget(m_runPage);

    auto *exports = new ExportMenu(m_session, this, [this] { return exportSubject(); });
    m_topBar->setExportMenu(exports);
    m_menuBar = new MenuBar(exports, menu);

    connect(exports, &ExportMenu::reported, m_notices, &NoticeBar::remark);
    connect(m_question, &ProjectQuestion::answered, m_sidebar, &Sidebar::chooseProject);
    connect(m_sidebar, &Sidebar::jumpRequested, this, &MainWindow::askWhereToJump);
    connect(m_sidebar, &Sidebar::stepRequested, m_navigator, &Navigator::stepInHistory);
    connect(m_navigator, &Navigator::historyChanged, m_sidebar, &Sidebar::setHistory);
    connect(m_runPage, &RunPage::reported, m_notices, &NoticeBar::remark);
    connect(m_runPage, &RunPage::placeRequested, m_navigator, &Navigator::goTo);
    connect(m_sidebar, &Sidebar::ownChangesCounted, m_navigator, &Navigator::setHasOwnChanges);
    connect(m_sidebar, &Sidebar::pageChosen, m_navigator, &Navigator::turnToPageOf);
    connect(m_topBar, &TopBar::tabChosen, this, [this](Tab tab) { goTo({.tab = tab}); });
    connect(m_sidebar, &Sidebar::addRequested, this, &MainWindow::addRequested);
    connect(m_sidebar, &Sidebar::projectMenuRequested, menu, [menu](QPoint position) { menu->popup(position); });
    connect(m_topBar, &TopBar::backRequested, m_navigator, &Navigator::closeRun);
    connect(menu, &ProjectMenu::tokenRequested, this, &MainWindow::askForToken);
    connect(status, &StatusBar::tokenRequested, this, &MainWindow::askForToken);
    connect(m_notices, &NoticeBar::tokenRequested, this, &MainWindow::askForToken);
    QWidget *main = boxed(column({m_topBar, m_notices, {new OverflowArea(m_content), 1}, status}, 0));
    auto *shell = new Panes(Qt::Horizontal, u"sidebar"_s, {{m_sidebar}, {main, 1}});
    shell->setHandleWidth(0);
    return shell;
}

void MainWindow::connectMenuBar()
{
    connect(m_menuBar, &MenuBar::addRequested, this, &MainWindow::addRequested);
    connect(m_menuBar, &MenuBar::coverageFilesRequested, this, [this] { CoverageFilesDialog::choose(this); });
    connect(m_menuBar, &MenuBar::importRequested, this, &MainWindow::importHistory);
    connect(m_menuBar, &MenuBar::settingsRequested, this, &MainWindow::settingsRequested);
    connect(m_menuBar, &MenuBar::closeRequested, this, &QWidget::close);
    connect(m_menuBar, &MenuBar::quitRequested, this, [this] {
        close();
        emit quitRequested();
    });
    connect(m_menuBar, &MenuBar::findRequested, this, &MainWindow::focusSearch);
    connect(m_menuBar, &MenuBar::jumpRequested, this, &MainWindow::askWhereToJump);
    connect(m_menuBar, &MenuBar::stepRequested, m_navigator, &Navigator::stepInHistory);
    connect(m_menuBar, &MenuBar::runLeft, m_navigator, &Navigator::closeRun);
    connect(m_menuBar, &MenuBar::allProjectsRequested, m_sidebar, &Sidebar::chooseAllProjects);
    connect(m_menuBar, &MenuBar::pageChosen, this, [this](Tab tab) {
        m_navigator->turnToPageOf(tab);
        m_content->focusFirstList();
    });
    connect(m_menuBar, &MenuBar::tabStepRequested, this, [this](int step) {
        const std::vector<Tab> tabs = tabsBeside(m_navigator->tab());
        const auto place = std::ranges::find(tabs, m_navigator->tab()) - tabs.begin();
        goTo({.tab = tabs.at(size_t(place + step + std::ssize(tabs)) % tabs.size())});
        m_content->focusFirstList();
    });
    connect(m_menuBar, &MenuBar::noticesRequested, this, &MainWindow::showNotices);
    connect(m_menuBar, &MenuBar::helpRequested, this, &MainWindow::showHelp);
    connect(m_menuBar, &MenuBar::aboutRequested, this, [this] { (new AboutDialog(this))->open(); });
    connect(m_navigator, &Navigator::historyChanged, m_menuBar, &MenuBar::setHistory);
}

void MainWindow::focusSearch()
{
    QWidget *tools = m_navigator->isRunOpen() ? m_runPage->search() : m_content->page(m_navigator->tab()).tools();
    if (QWidget *field = tools ? tools->findChild<QLineEdit *>() : nullptr)
        tools = field;
    if (tools)
        tools->setFocus(Qt::ShortcutFocusReason);
}

void MainWindow::showHelp(const QString &topic)
{
    auto *help = findChild<HelpWindow *>();
    if (!help)
        help = new HelpWindow(this);
    if (!topic.isEmpty())
        help->showTopic(topic);
    else if (m_session.projects().empty())
        help->showTopic(u"docs/using.md"_s);
    else
        help->showTopic(u"docs/"_s + topicOf(m_navigator->isRunOpen() ? Tab::Runs : m_navigator->tab()).help);
}

void MainWindow::goTo(const Place &place)
{
    m_navigator->goTo(place);
}

void MainWindow::askWhereToJump()
{
    auto *dialog = new JumpDialog(m_session.queries(), m_session.selection().project, m_session.now(), this);
    connect(dialog, &JumpDialog::chosen, this, [this](const Place &place) {
        m_navigator->jumpTo(place);
        m_content->focusFirstList();
    });
    dialog->open();
}

QVariantMap MainWindow::viewState() const
{
    QVariantMap state = m_content->viewState();
    state.insert({{u"run"_s, arrangementOf(*m_runPage)}, {m_shell->objectName(), m_shell->arrangement()}});
    return state;
}

void MainWindow::restoreViewState(const QVariantMap &state)
{
    m_content->restoreViewState(state);
    arrangeWithin(*m_runPage, state.value(u"run"_s).toMap());
    m_shell->arrange(state.value(m_shell->objectName()).toByteArray());
}

void MainWindow::openNotice(const Notice &notice)
{
    if (notice.project == ProjectId())
        return showNotices();
    m_navigator->jumpTo(placeOfNotice(notice));
}

void MainWindow::showNotices()
{
    auto *dialog = new NoticesDialog(m_session, this);
    connect(dialog, &NoticesDialog::chosen, m_navigator, &Navigator::jumpTo);
    dialog->open();
}

void MainWindow::showBanner(const Notice &notice)
{
    m_notices->offer(notice.title, Tr::tr("Open"), [this, notice] { openNotice(notice); });
}

void MainWindow::remark(const QString &text)
{
    m_notices->remark(text);
}

void MainWindow::importHistory()
{
    askToImportHistory(this, m_session.sharing(), [this](const QString &outcome) { remark(outcome); });
}

void MainWindow::bringForward()
{
    setWindowState(windowState() & ~Qt::WindowMinimized);
    show();
    raise();
    activateWindow();
}

std::optional<ExportMenu::Subject> MainWindow::exportSubject() const
{
    if (const ExplainedRunPtr &run = m_runPage->run(); run && m_navigator->isRunOpen())
        return ExportMenu::Subject{run->label(), {.workflowIds = {run->run.workflowId}, .runNumber = run->run.number}};
    const auto *shown = qobject_cast<const Page *>(m_content->currentWidget());
    if (const std::optional<qint64> pull = shown ? shown->pullOnShow() : std::nullopt)
        return ExportMenu::Subject{Tr::tr("pull request #%1").arg(*pull), {.pullRequest = pull}};
    return std::nullopt;
}

bool MainWindow::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonRelease)
        return QWidget::eventFilter(watched, event);
    const Qt::MouseButton button = static_cast<QMouseEvent *>(event)->button();
    const int step = int(button == Qt::ForwardButton) - int(button == Qt::BackButton);
    if (step != 0 && event->type() == QEvent::MouseButtonPress)
        m_navigator->stepInHistory(step);
    return step != 0;
}

void MainWindow::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    // A list would take the mouse's back and forward buttons for clicks.
    windowHandle()->installEventFilter(this);
    refresh();
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    QWidget::closeEvent(event);
    emit closed();
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    const QList<QUrl> urls = event->mimeData()->urls();
    if (!urls.isEmpty() && std::ranges::all_of(urls, &QUrl::isLocalFile))
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent *event)
{
    QStringList paths;
    std::ranges::transform(event->mimeData()->urls(), std::back_inserter(paths), &QUrl::toLocalFile);
    (new CoverageFilesDialog(paths, this))->show();
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::adoptPage(Page *page)
{
    connect(page, &Page::failed, this, [this](const Error &error) {
        m_showsFailure = true;
        m_placeholder->setState({markOf(Outcome::Failed), Tr::tr("The page cannot be shown"), error.message,
                                 Tr::tr("Try again"), [this] { refresh(); }});
        m_content->setCurrentWidget(m_placeholder);
    });
    connect(page, &Page::reported, m_notices, &NoticeBar::remark);
    if (page->tools())
        m_topBar->addTools(page->tools());
    connect(page, &Page::placeRequested, this, [this](const Place &place) {
        goTo(place);
        if (place.tab)
            m_content->focusFirstList();
    });
}

void MainWindow::refresh()
{
    const ProjectState *project = m_session.currentProject();
    setWindowTitle(project ? printable(project->project.name) + u" – Runboard"_s : u"Runboard"_s);
    m_navigator->leaveRunOfOtherProject();
    m_menuBar->setState(
        {m_session.projects().size(), project && project->project.abilities.isSample, m_navigator->isRunOpen()});
    if (m_session.projects().empty()) {
        const bool isFirstStart = m_session.isLoaded() && !m_session.storeError()
            && (!m_session.editor().isAdding() || m_screens->currentWidget() == m_shell);
        m_startUp->setState(emptyState());
        if (m_screens->currentWidget() != m_welcome)
            m_screens->setCurrentWidget(isFirstStart ? static_cast<QWidget *>(m_welcome) : m_startUp);
        return;
    }
    m_screens->setCurrentWidget(m_shell);
    m_sidebar->setTab(m_navigator->tab());
    // Later, as one click may pass through several places.
    QTimer::singleShot(0, m_navigator, &Navigator::noteVisit);
    m_showsFailure = false;
    m_runPage->setScope(m_session.scope());
    m_notices->setRunOpen(m_navigator->isRunOpen());
    if (!m_navigator->isRunOpen())
        return showTab(m_navigator->tab());
    m_topBar->showRun(topicOf(m_navigator->tab()).page);
    m_content->setCurrentWidget(m_runPage);
}

void MainWindow::showTab(Tab tab)
{
    const Topic &topic = topicOf(tab);
    const bool isOfAll = m_session.selection().allProjects;
    if (isOfAll && !topic.has(Topic::SpansProjects)) {
        m_topBar->showTab(tab, nullptr);
        m_question->ask(topic.title, m_session.projects(), m_session.now());
        return m_content->setCurrentWidget(m_question);
    }

    Page &page = m_content->page(tab);
    m_topBar->showTab(tab, page.tools());
    if (const ScopePtr scope = m_session.scope(); !scope || !(isOfAll || topic.hasContentIn(*scope))) {
        m_placeholder->setState(emptyState());
        return m_content->setCurrentWidget(m_placeholder);
    }
    m_content->showPage(tab, m_session.scopes());
    if (const std::optional<Place> choice = m_session.isSelecting() ? std::nullopt : m_navigator->takeChoice())
        page.goTo(*choice);
}

Placeholder::State MainWindow::emptyState()
{
    return whyEmpty(m_session, [this] { askForToken(); }, [this] { goTo({.tab = Tab::Pulls}); });
}

AddProjectForm &MainWindow::askForProject()
{
    if (!m_session.projects().empty())
        return openForm(Tr::tr("Add a project"));
    m_screens->setCurrentWidget(m_welcome);
    return m_welcome->form();
}

void MainWindow::askForToken()
{
    const Project project = m_session.currentProject()->project;
    AddProjectForm &form = openForm(Tr::tr("Token for %1").arg(project.server.authority()));
    form.setProject(project);
    form.askForToken();
}

AddProjectForm &MainWindow::openForm(const QString &title)
{
    auto *dialog = new AddProjectDialog(m_session.accounts(), m_session.editor(), title, this);
    connect(&dialog->form(), &AddProjectForm::added, this, &MainWindow::onAdded);
    dialog->open();
    return dialog->form();
}

void MainWindow::onAdded(const std::optional<Link> &link, const QString &remark)
{
    m_notices->remark(remark);
    if (link)
        goTo(Place::ofRun(*link));
}

} // namespace runboard
