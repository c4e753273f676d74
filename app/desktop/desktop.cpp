#include "app/desktop/desktop.h"

#include "app/cli/console.h"
#include "app/desktop/windowmemory.h"
#include "models/domain/base/text.h"
#include "models/monitor/syncenvironment.h"
#include "models/platform/autostart.h"
#include "models/providers/address.h"
#include "models/providers/recognition.h"
#include "models/providers/registry.h"
#include "models/providers/sample/sampleservice.h"
#include "views/drawing/painting.h"
#include "views/widgets/controls/controls.h"
#include "views/window/dialogs/addprojectform.h"
#include "views/window/dialogs/settingsdialog.h"

#include "models/platform/colourscheme.h"
#include "models/topics/topics.h"
#include <QApplication>
#include <QBuffer>
#include <QDir>
#include <QScreen>

namespace runboard {
namespace {

constexpr QSize usualWindowSize(1440, 880);

Appearance::Scheme schemeNamed(const QString &name)
{
    if (name == u"dark")
        return Appearance::Scheme::Dark;
    return name == u"light" ? Appearance::Scheme::Light : Appearance::Scheme::System;
}

} // namespace

Desktop::Desktop(Options options, SyncEnvironment environment, Tokens &tokens)
    : m_options(std::move(options))
    , m_environment(std::move(environment))
    , m_tokens(tokens)
    , m_settings(m_environment.directory.settingsFile(), QSettings::IniFormat)
    , m_choices(m_environment.directory.settingsFile())
    , m_appearance(schemeNamed(m_options.theme.isEmpty() ? m_choices.theme() : m_options.theme))
{
    followColourScheme(this, [this](std::optional<bool> isDark) { m_appearance.setDesktopPreference(isDark); });
    QApplication::setQuitOnLastWindowClosed(false);
    QApplication::setDesktopFileName(u"runboard"_s);
    QApplication::setWindowIcon(programIcon());
}

Desktop::~Desktop()
{
    remember();
}

void Desktop::remember()
{
    if (m_stage && !m_stage->sampleDirectory && m_options.screenshot.isEmpty())
        windowmemory::save(m_settings, *m_stage->window, m_stage->session->selection());
}

ExitStatus Desktop::run()
{
    const Result<Address> address =
        m_options.subject.isEmpty() ? Address() : parseAddress(m_options.subject, m_tokens.environment());
    if (!address)
        return console::fail(address.error());

    const StartRequest request{m_options.subject.isEmpty() ? std::nullopt : std::optional(*address), m_options.page,
                               m_options.tray};
    if (!m_options.demo && m_options.screenshot.isEmpty()) {
        if (m_instance.emplace(m_environment.directory).handOver(request))
            return ExitStatus::Done;
        connect(&*m_instance, &SingleInstance::requested, this, [this](const StartRequest &handed) {
            if (handed.address && m_stage->sampleDirectory)
                openOwnData();
            if (!handed.staysHidden)
                m_stage->window->bringForward();
            follow(handed);
        });
    }

    if (m_options.demo)
        openSample();
    else
        openOwnData();
    follow(request);
    if (!m_options.screenshot.isEmpty())
        shootWhenSettled();
    return ExitStatus(QApplication::exec());
}

void Desktop::follow(const StartRequest &request)
{
    if (const std::optional<Place> place = placeNamed(request.page))
        m_stage->window->goTo(*place);
    m_isOpeningAddress = request.address.has_value();
    if (request.address && m_stage->session->isLoaded())
        openAddress(*request.address);
    else if (request.address)
        whenLoaded([this, request] { openAddress(*request.address); });
}

void Desktop::showSettings()
{
    const bool startedAtLogin = autostart::isEnabled();
    auto *dialog = new SettingsDialog(*m_stage->session, m_choices, startedAtLogin, m_stage->window.get());
    connect(dialog, &QDialog::accepted, this, [this, dialog, startedAtLogin] {
        m_appearance.setScheme(schemeNamed(m_choices.theme()));
        if (m_stage->presence)
            m_stage->presence->onSettingsChanged();
        if (dialog->startsAtLogin() == startedAtLogin)
            return;
        QStringList command{QApplication::applicationFilePath(), u"--tray"_s};
        if (!m_options.dataDirectory.isEmpty())
            command << u"--data-dir"_s << QDir(m_options.dataDirectory).absolutePath();
        if (const Done done = startedAtLogin ? autostart::disable() : autostart::enable(command); !done)
            warn(m_stage->window.get(), Tr::tr("“Start at login” was not changed"), done.error().message);
    });
    dialog->open();
}

void Desktop::openOwnData()
{
    auto stage = std::make_unique<Stage>(nullptr, std::make_unique<Monitor>(m_environment, m_tokens));
    stage->session = std::make_unique<Session>(*stage->monitor);
    // A script's screenshot should not depend on how the window was left.
    const bool remembers = m_options.screenshot.isEmpty();
    stage->session->select(remembers ? windowmemory::selection(m_settings)
                                     : Selection{windowmemory::project(m_settings)});
    present(std::move(stage));
    MainWindow *window = m_stage->window.get();
    if (remembers)
        window->restoreViewState(windowmemory::viewState(m_settings));
    // From the tray it may be ended without a chance to say so.
    connect(window, &MainWindow::closed, this, &Desktop::remember);
    connect(window, &MainWindow::addRequested, window, [window] { window->askForProject(); });
    // Queued, as it ends the window that asks.
    connect(window, &MainWindow::sampleRequested, this, &Desktop::openSample, Qt::QueuedConnection);
}

void Desktop::openSample()
{
    auto stage = std::make_unique<Stage>(std::make_unique<QTemporaryDir>());
    stage->monitor = std::make_unique<Monitor>(
        syncEnvironment(DataDirectory(stage->sampleDirectory->path(), vocabularyOf), m_environment.network), m_tokens);
    stage->session = std::make_unique<Session>(*stage->monitor);
    stage->session->editor().add(SampleService::project(), {}, this, [](const Result<Project> &) {});
    present(std::move(stage));

    // A real project must not land in the sample's store, which is gone when the window closes.
    const auto leave = [this] {
        openOwnData();
        whenLoaded([this] { m_stage->window->askForProject(); });
    };
    connect(m_stage->window.get(), &MainWindow::addRequested, this, leave, Qt::QueuedConnection);
    Session *session = m_stage->session.get();
    connect(session, &Session::selectionChanged, this, [this, session] {
        if (!session->selection().project)
            QTimer::singleShot(0, this, &Desktop::openOwnData);
    });
}

void Desktop::present(std::unique_ptr<Stage> stage)
{
    stage->window = std::make_unique<MainWindow>(*stage->session);
    MainWindow &window = *stage->window;
    if (m_stage)
        window.restoreGeometry(m_stage->window->saveGeometry());
    else if (m_options.size || !m_options.screenshot.isEmpty())
        window.resize(m_options.size.value_or(usualWindowSize));
    else if (!window.restoreGeometry(windowmemory::geometry(m_settings)))
        window.resize(usualWindowSize.boundedTo(window.screen()->availableSize()));

    // Someone who only tries the sample does not expect it to stay behind in the tray.
    const bool startsHidden = m_options.tray && !m_stage && m_options.screenshot.isEmpty();
    if (m_options.screenshot.isEmpty() && (!stage->sampleDirectory || startsHidden))
        stage->presence = std::make_unique<Presence>(*stage->monitor, m_choices, window, startsHidden);
    connect(&window, &MainWindow::settingsRequested, this, &Desktop::showSettings);
    connect(&window, &MainWindow::quitRequested, this, [] { QApplication::exit(); });
    connect(&window, &MainWindow::closed, this, [presence = stage->presence.get()] {
        if (!presence || !presence->hasTray())
            QApplication::exit();
    });
    if (!startsHidden)
        window.show();
    m_stage = std::move(stage);
}

void Desktop::whenLoaded(const std::function<void()> &action)
{
    connect(m_stage->session.get(), &Session::projectsChanged, this, action, Qt::SingleShotConnection);
}

void Desktop::openAddress(const Address &address)
{
    Session &session = *m_stage->session;
    const auto opened = [this, address](const Result<Project> &project) {
        m_isOpeningAddress = false;
        if (project) {
            m_stage->session->selectProject(project->id);
            if (address.link)
                m_stage->window->goTo(Place::ofRun(*address.link));
            return;
        }
        const ExitStatus status = console::fail(project.error());
        if (!m_options.screenshot.isEmpty())
            return QApplication::exit(int(status));
        AddProjectForm &form = m_stage->window->askForProject();
        form.setAddress(address.isGuess ? address.page.toString()
                                        : findService(address.project.provider)->pageOf(address.project));
        form.showError(project.error().message);
    };

    if (address.isOwner) {
        m_isOpeningAddress = false;
        return m_stage->window->askForProject().setAddress(address.page.toString());
    }
    // A stored project opens without the network.
    for (const ProjectState &state : session.projects()) {
        if (isSameProject(state.project, address.project) || (!address.isGuess && isNamedBy(state.project, address)))
            return opened(Project(state.project));
    }
    if (address.isGuess) {
        whenReady(session.accounts().recognise(address.page, {}), &session,
                  [this, address](const Result<Address> &recognised) {
                      Address found = recognised.value_or(address);
                      found.isGuess = false;
                      openAddress(found);
                  });
        return;
    }
    m_tokens.find(address.project, &session, [&session, address, opened](const Token &token) {
        session.editor().add(address.project, token, &session, opened);
    });
}

void Desktop::shootWhenSettled()
{
    auto *timer = new QTimer(this);
    // Twice in a row, as one answer can lead to the next request.
    connect(timer, &QTimer::timeout, this, [this, timer, wasSettled = false]() mutable {
        const bool isSettled = !m_isOpeningAddress && m_stage->session->isSettled();
        if (std::exchange(wasSettled, isSettled) && isSettled) {
            timer->stop();
            shoot();
        }
    });
    timer->start(60ms);
}

void Desktop::shoot()
{
    if (const std::optional<Error> &error = m_stage->session->storeError())
        return QApplication::exit(int(console::fail(*error)));
    QBuffer png;
    m_stage->window->grab().save(&png, "PNG");
    QApplication::exit(int(console::finish(console::write(png.data(), m_options.screenshot))));
}

} // namespace runboard
