#include "app/desktop.h"

#include "app/console.h"
#include "models/domain/text.h"
#include "models/providers/address.h"
#include "models/providers/sample/sampleservice.h"
#include "views/dialogs/addprojectform.h"

#include <QApplication>
#include <QBuffer>
#include <QScreen>

namespace runboard {
namespace {

constexpr QSize usualWindowSize(1440, 880);
constexpr auto geometryKey = "window/geometry";
constexpr auto projectKey = "window/project";

Appearance::Scheme schemeNamed(const QString &name)
{
    return name == u"dark" ? Appearance::Scheme::Dark
        : name == u"light" ? Appearance::Scheme::Light
                           : Appearance::Scheme::System;
}

} // namespace

Desktop::Desktop(Options options, SyncEnvironment environment, Tokens &tokens)
    : m_options(std::move(options))
    , m_environment(std::move(environment))
    , m_tokens(tokens)
    , m_appearance(schemeNamed(m_options.theme))
    , m_settings(m_environment.directory.settingsFile(), QSettings::IniFormat)
{
}

Desktop::~Desktop()
{
    if (!m_stage || m_stage->sampleDirectory || !m_options.screenshot.isEmpty())
        return;
    m_settings.setValue(geometryKey, m_stage->window->saveGeometry());
    m_settings.setValue(projectKey, qint64(m_stage->workspace->selection().project.value_or(ProjectId())));
}

ExitStatus Desktop::run()
{
    const Result<Address> address =
        m_options.subject.isEmpty() ? Address() : parseAddress(m_options.subject, m_tokens.environment());
    if (!address)
        return console::fail(address.error());

    if (m_options.demo)
        openSample();
    else
        openOwnData();
    if (!m_options.page.isEmpty())
        m_stage->window->showPage(PageKey(pageNames().indexOf(m_options.page)));
    if (!m_options.subject.isEmpty()) {
        m_isOpeningAddress = true;
        whenLoaded([this, address] { openAddress(*address); });
    }
    if (!m_options.screenshot.isEmpty())
        shootWhenSettled();
    return ExitStatus(QApplication::exec());
}

void Desktop::openOwnData()
{
    auto stage = std::make_unique<Stage>(nullptr, std::make_unique<Workspace>(m_environment, m_tokens));
    stage->workspace->selectProject(ProjectId(m_settings.value(projectKey).toLongLong()));
    present(std::move(stage));
    MainWindow *window = m_stage->window.get();
    connect(window, &MainWindow::addRequested, window, [window] { window->askForProject(); });
    // Queued, as it ends the window that asks.
    connect(window, &MainWindow::sampleRequested, this, &Desktop::openSample, Qt::QueuedConnection);
}

void Desktop::openSample()
{
    auto stage = std::make_unique<Stage>(std::make_unique<QTemporaryDir>());
    stage->workspace = std::make_unique<Workspace>(
        SyncEnvironment{DataDirectory(stage->sampleDirectory->path()), m_environment.network}, m_tokens);
    stage->workspace->addProject(SampleService::project(), {}, this, [](const Result<Project> &) {});
    present(std::move(stage));

    // A real project must not land in the sample's store, which is gone when the window closes.
    const auto leave = [this] {
        openOwnData();
        whenLoaded([this] { m_stage->window->askForProject(); });
    };
    connect(m_stage->window.get(), &MainWindow::addRequested, this, leave, Qt::QueuedConnection);
    Workspace *workspace = m_stage->workspace.get();
    connect(workspace, &Workspace::selectionChanged, this, [this, workspace] {
        if (!workspace->selection().project)
            QTimer::singleShot(0, this, &Desktop::openOwnData);
    });
}

void Desktop::present(std::unique_ptr<Stage> stage)
{
    stage->window = std::make_unique<MainWindow>(*stage->workspace);
    MainWindow &window = *stage->window;
    if (m_stage)
        window.restoreGeometry(m_stage->window->saveGeometry());
    else if (m_options.size || !m_options.screenshot.isEmpty())
        window.resize(m_options.size.value_or(usualWindowSize));
    else if (!window.restoreGeometry(m_settings.value(geometryKey).toByteArray()))
        window.resize(usualWindowSize.boundedTo(window.screen()->availableSize()));
    window.show();
    m_stage = std::move(stage);
}

void Desktop::whenLoaded(const std::function<void()> &action)
{
    connect(m_stage->workspace.get(), &Workspace::projectsChanged, this, action, Qt::SingleShotConnection);
}

void Desktop::openAddress(const Address &address)
{
    Workspace &workspace = *m_stage->workspace;
    const auto opened = [this, address](const Result<Project> &project) {
        m_isOpeningAddress = false;
        if (project) {
            m_stage->workspace->selectProject(project->id);
            if (address.link)
                m_stage->window->openRun(*address.link);
            return;
        }
        const ExitStatus status = console::fail(project.error());
        if (!m_options.screenshot.isEmpty())
            return QApplication::exit(int(status));
        AddProjectForm &form = m_stage->window->askForProject();
        form.setAddress(address.project.server.toString() + u'/' + address.project.name);
        form.showError(project.error().message);
    };

    // A stored project opens without the network.
    for (const ProjectState &state : workspace.projects()) {
        if (isSameProject(state.project, address.project))
            return opened(Project(state.project));
    }
    m_tokens.find(address.project, &workspace, [&workspace, address, opened](const Token &token) {
        workspace.addProject(address.project, token, &workspace, opened);
    });
}

void Desktop::shootWhenSettled()
{
    auto *timer = new QTimer(this);
    // Twice in a row, as one answer can lead to the next request.
    connect(timer, &QTimer::timeout, this, [this, timer, wasSettled = false]() mutable {
        const bool isSettled = !m_isOpeningAddress && m_stage->workspace->isSettled();
        if (std::exchange(wasSettled, isSettled) && isSettled) {
            timer->stop();
            shoot();
        }
    });
    timer->start(60ms);
}

void Desktop::shoot()
{
    if (const std::optional<Error> &error = m_stage->workspace->storeError())
        return QApplication::exit(int(console::fail(*error)));
    QBuffer png;
    m_stage->window->grab().save(&png, "PNG");
    QApplication::exit(int(console::finish(console::write(png.data(), m_options.screenshot))));
}

} // namespace runboard
