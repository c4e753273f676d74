#pragma once

#include "app/linux/desktopnotifications.h"
#include "app/tray.h"
#include "models/workspace/notifier.h"
#include "views/shell/mainwindow.h"

namespace runboard {

/// The program's presence on the desktop beside its window: the tray, and notices by the best way that there is.
class Presence : public QObject
{
public:
    /// Starting hidden, it shows the window after all if no tray turns up.
    Presence(Workspace &workspace, Settings &settings, MainWindow &window, bool startsHidden);

    bool hasTray() const { return m_tray && QSystemTrayIcon::isSystemTrayAvailable(); }
    void onSettingsChanged();

private:
    void addTray();
    void open(const Notice &notice);

    Workspace &m_workspace;
    Settings &m_settings;
    MainWindow &m_window;
    Notifier m_notifier;
    DesktopNotifications m_notifications;
    std::optional<Tray> m_tray;
};

} // namespace runboard
