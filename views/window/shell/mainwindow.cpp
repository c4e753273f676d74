#include "views/window/shell/mainwindow.h"

#include "models/domain/text.h"
#include "views/widgets/confirmation.h"
#include "views/widgets/fitting.h"
#include "views/widgets/layouts.h"
#include "views/window/dialogs/aboutdialog.h"
#include "views/window/dialogs/addprojectdialog.h"
#include "views/window/dialogs/coveragefilesdialog.h"
#include "views/window/dialogs/jumpdialog.h"
#include "views/window/dialogs/noticesdialog.h"
#include "views/window/pages/coveragepage.h"
#include "views/window/pages/pullspage.h"
#include "views/window/pages/run/runpage.h"
#include "views/window/pages/welcomepage.h"
#include "views/window/shell/emptystate.h"
#include "views/window/shell/navigator.h"
#include "views/window/shell/noticebar.h"
#include "views/window/shell/pagestack.h"
#include "views/window/shell/projectmenu.h"
#include "views/window/shell/sidebar.h"
#include "views/window/shell/statusbar.h"
#include "views/window/shell/topbar.h"

#include "views/window/dialogs/historydialogs.h"
#include <QDropEvent>
#include <QMimeData>
#include <QShortcut>
#include <QTimer>
#include <QWindow>

namespace runboard {

MainWindow::MainWindow(Session &session)
    : m_session(session)
    , m_welcome(new WelcomePage(session.accounts(), session.editor()))
    , m_content(new PageStack(session))
    , m_runPage(new RunPage(session.queries(), session.errands(), session.editor()))
    , m_navigator(new Navigator(session, *m_content, *m_runPage, this))
{
    m_shell = buildShell();
    for (QWidget *screen : std::initializer_list<QWidget *>{m_startUp, m_welcome, m_shell})
        m_screens->addWidget(screen);
    setLayout(column({m_screens}));
    setMinimumSize(900, 600);
    setAcceptDrops(true);
    buildShortcuts();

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
    connect(&session.errands(), &Errands::statusChanged, this, refreshPlaceholder);
    connect(&session.queries(), &Queries::progressChanged, this, refreshPlaceholder);
    showPage(PageKey::Overview);
}

QWidget *MainWindow::buildShell()
{
    auto *menu = m_menu = new ProjectMenu(m_session, this);
    auto *status = new StatusBar(m_session);
    m_sidebar = new Sidebar(m_session);
    m_topBar = new TopBar(m_session, menu);
    m_notices = new NoticeBar(m_session);
    m_content->setContentsMargins(20, 16, 20, 16);
    m_content->addWidget(m_placeholder);
    m_content->addWidget(m_runPage);

    auto *exports = new ExportMenu(m_session, this, [this] { return exportSubject(); });
    m_topBar->setExportMenu(exports);

    connect(exports, &ExportMenu::reported, m_notices, &NoticeBar::remark);
    connect(exports, &ExportMenu::importRequested, this, &MainWindow::importHistory);
    connect(m_sidebar, &Sidebar::noticesRequested, this, &MainWindow::showNotices);
    connect(m_sidebar, &Sidebar::settingsRequested, this, &MainWindow::settingsRequested);
    connect(m_sidebar, &Sidebar::aboutRequested, this, [this] { (new AboutDialog(this))->open(); });
    connect(m_sidebar, &Sidebar::jumpRequested, this, &MainWindow::askWhereToJump);
    connect(m_sidebar, &Sidebar::stepRequested, m_navigator, &Navigator::stepInHistory);
    connect(m_navigator, &Navigator::historyChanged, m_sidebar, &Sidebar::setHistory);
    connect(m_runPage, &RunPage::reported, m_notices, &NoticeBar::remark);
    connect(m_sidebar, &Sidebar::pageChosen, this, &MainWindow::showPage);
    connect(m_sidebar, &Sidebar::addRequested, this, &MainWindow::addRequested);
    connect(m_sidebar, &Sidebar::projectMenuRequested, menu, [menu](QPoint position) { menu->popup(position); });
    connect(m_topBar, &TopBar::backRequested, m_navigator, &Navigator::closeRun);
    connect(menu, &ProjectMenu::tokenRequested, this, &MainWindow::askForToken);
    connect(status, &StatusBar::tokenRequested, this, &MainWindow::askForToken);
    connect(m_notices, &NoticeBar::tokenRequested, this, &MainWindow::askForToken);
    return boxed(row({m_sidebar, {column({m_topBar, m_notices, {new OverflowArea(m_content), 1}, status}, 0), 1}}, 0));
}

void MainWindow::buildShortcuts()
{
    const auto on = [this](const QList<QKeySequence> &keys, const std::function<void()> &action) {
        auto *shortcut = new QShortcut(this);
        shortcut->setKeys(keys);
        connect(shortcut, &QShortcut::activated, this, action);
    };
    for (int index = 0; index < pagesWithAKey; ++index)
        on({QKeySequence(Qt::CTRL | Qt::Key(Qt::Key_0 + (index + 1) % 10))}, [this, index] {
            showPage(PageKey(index));
            m_content->focusFirstList();
        });
    on({Qt::Key_Escape}, [this] { m_navigator->closeRun(); });
    on({QKeySequence::Back}, [this] { m_navigator->stepInHistory(-1); });
    on({QKeySequence::Forward}, [this] { m_navigator->stepInHistory(1); });
    on({QKeySequence(Qt::CTRL | Qt::Key_K)}, [this] { askWhereToJump(); });
    on({QKeySequence::Open}, [this] { CoverageFilesDialog::choose(this); });
    on({QKeySequence::New}, [this] { emit addRequested(); });
    on({QKeySequence(Qt::CTRL | Qt::Key_Q)}, [this] {
        close();
        emit quitRequested();
    });
    on({QKeySequence(Qt::CTRL | Qt::Key_W)}, [this] { close(); });
    on({QKeySequence(Qt::CTRL | Qt::Key_Comma)}, [this] { emit settingsRequested(); });
    on({QKeySequence::Find}, [this] {
        if (QWidget *tools =
                m_navigator->isRunOpen() ? m_runPage->search() : m_content->page(m_navigator->page()).tools())
            tools->setFocus(Qt::ShortcutFocusReason);
    });
}

void MainWindow::showPage(PageKey page)
{
    m_navigator->showPage(page);
}

void MainWindow::openRun(const Link &link)
{
    m_navigator->openRun(link);
}

void MainWindow::openPull(qint64 number)
{
    m_navigator->openPull(number);
}

void MainWindow::askWhereToJump()
{
    auto *dialog = new JumpDialog(m_session.queries(), m_session.selection().project, m_session.now(), this);
    connect(dialog, &JumpDialog::chosen, this, [this](const Destination &destination) {
        m_navigator->jumpTo(destination);
        m_content->focusFirstList();
    });
    dialog->open();
}

QVariantMap MainWindow::viewState() const
{
    return m_content->viewState();
}

void MainWindow::restoreViewState(const QVariantMap &state)
{
    m_content->restoreViewState(state);
}

void MainWindow::openNotice(const Notice &notice)
{
    if (notice.project == ProjectId())
        return showNotices();
    m_navigator->openNotice(notice);
}

void MainWindow::showNotices()
{
    auto *dialog = new NoticesDialog(m_session, this);
    connect(dialog, &NoticesDialog::noticeOpened, this, &MainWindow::openNotice);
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
    if (auto *coverage = qobject_cast<CoveragePage *>(page)) {
        connect(coverage, &CoveragePage::sourcesRequested, m_menu, &ProjectMenu::chooseCoverageSources);
        connect(coverage, &CoveragePage::filesRequested, this, [this] { CoverageFilesDialog::choose(this); });
    }
    if (auto *pulls = qobject_cast<PullsPage *>(page))
        connect(pulls, &PullsPage::projectOffered, this,
                [this](const QUrl &address) { askForProject().setAddress(address.toString()); });
}

void MainWindow::refresh()
{
    const ProjectState *project = m_session.currentProject();
    setWindowTitle(project ? printable(project->project.name) + u" – Runboard"_s : u"Runboard"_s);
    if (m_session.projects().empty()) {
        const bool isFirstStart = m_session.isLoaded() && !m_session.storeError()
            && (!m_session.editor().isAdding() || m_screens->currentWidget() == m_shell);
        m_startUp->setState(emptyState());
        if (m_screens->currentWidget() != m_welcome)
            m_screens->setCurrentWidget(isFirstStart ? static_cast<QWidget *>(m_welcome) : m_startUp);
        return;
    }
    m_screens->setCurrentWidget(m_shell);
    m_sidebar->setPage(m_navigator->page());
    // Later, as one click may pass through several places.
    QTimer::singleShot(0, m_navigator, &Navigator::notePlace);

    m_navigator->leaveRunOfOtherProject();
    m_showsFailure = false;
    m_runPage->setScope(m_session.scope());
    m_notices->setRunOpen(m_navigator->isRunOpen());
    if (m_navigator->isRunOpen()) {
        m_topBar->showRun(pageTitle(m_navigator->page()));
        return m_content->setCurrentWidget(m_runPage);
    }
    const Page &current = m_content->page(m_navigator->page());
    m_topBar->showPage(pageTitle(m_navigator->page()), current.tools());
    if (const ScopePtr scope = m_session.scope();
        scope && (scope->runCount() > 0 || current.showsWithoutRuns(*scope) || m_session.selection().allProjects)) {
        m_content->showPage(m_navigator->page(), m_session.scopes());
    } else {
        m_placeholder->setState(emptyState());
        m_content->setCurrentWidget(m_placeholder);
    }
}

Placeholder::State MainWindow::emptyState()
{
    return whyEmpty(m_session, [this] { askForToken(); }, [this] { showPage(PageKey::Pulls); });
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
        openRun(*link);
}

} // namespace runboard
