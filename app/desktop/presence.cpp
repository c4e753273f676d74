#include "app/desktop/presence.h"

#include "models/platform/trayhost.h"

#include <QApplication>

namespace runboard {

Presence::Presence(Monitor &monitor, Settings &settings, MainWindow &window, bool startsHidden)
    : m_monitor(monitor)
    , m_settings(settings)
    , m_window(window)
    , m_notifier(monitor, settings)
{
    connect(&m_notifier, &Notifier::noticed, m_notifications.get(), &DesktopNotifications::show);
    connect(m_notifications.get(), &DesktopNotifications::clicked, this, &Presence::open);
    connect(m_notifications.get(), &DesktopNotifications::undelivered, this, [this](const Notice &notice) {
        if (hasTray())
            m_tray->showMessage(notice);
        m_window.showBanner(notice);
    });
    connect(&m_notifier.poster(), &WebhookPoster::failed, &window,
            [&window](const Error &error) { window.remark(error.message); });
    awaitTrayHost(startsHidden ? 8s : 0s, this, [this, startsHidden] {
        if (QSystemTrayIcon::isSystemTrayAvailable())
            addTray();
        else if (startsHidden)
            m_window.show();
    });
}

void Presence::addTray()
{
    Tray *tray = &m_tray.emplace(m_monitor, m_settings);
    connect(tray, &Tray::openRequested, &m_window, &MainWindow::bringForward);
    connect(tray, &Tray::messageClicked, this, &Presence::open);
    connect(tray, &Tray::pauseChanged, &m_notifier, &Notifier::deliver);
    connect(tray, &Tray::quitRequested, this, [] { QApplication::exit(); });
    connect(tray, &Tray::projectRequested, this, [this](ProjectId project, const std::optional<RunId> &run) {
        open({.project = project, .run = run.value_or(RunId())});
    });
}

void Presence::open(const Notice &notice)
{
    m_window.bringForward();
    m_window.openNotice(notice);
}

void Presence::onSettingsChanged()
{
    m_notifier.deliver();
    if (m_tray)
        m_tray->refresh();
}

} // namespace runboard
