#pragma once

#include "app/desktop/tray.h"
#include "models/monitor/notifier.h"
#include "models/platform/desktopnotifications.h"
#include "views/window/shell/mainwindow.h"

namespace runboard {

/// The program's presence on the desktop beside its window: the tray, and notices by the best way that there is.
class Presence : public QObject
{
public:
    /// Starting hidden, it shows the window after all if no tray turns up.
    Presence(Monitor &monitor, Settings &settings, MainWindow &window, bool startsHidden);

    bool hasTray() const { return m_tray && QSystemTrayIcon::isSystemTrayAvailable(); }
    void onSettingsChanged();

private:
    void addTray();
    void open(const Notice &notice);

    Monitor &m_monitor;
    Settings &m_settings;
    MainWindow &m_window;
    Notifier m_notifier;
    std::unique_ptr<DesktopNotifications> m_notifications = DesktopNotifications::create();
    std::optional<Tray> m_tray;
};

} // namespace runboard
