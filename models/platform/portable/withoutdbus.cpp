#include "models/platform/colourscheme.h"
#include "models/platform/desktopnotifications.h"
#include "models/platform/keychain.h"
#include "models/platform/trayhost.h"

namespace runboard {

// Qt reports the scheme itself from 6.5 on, which Appearance follows.
void followColourScheme(QObject * /*context*/, const SchemeReceiver & /*receive*/) {}

// Undelivered notices go to Qt's tray and to the window.
std::unique_ptr<DesktopNotifications> DesktopNotifications::create()
{
    return std::make_unique<DesktopNotifications>();
}

void awaitTrayHost(std::chrono::milliseconds /*patience*/, QObject * /*context*/, const std::function<void()> &then)
{
    then();
}

// The systems on which QtKeychain needs no D-Bus always have one.
bool hasSecretService()
{
    return true;
}

} // namespace runboard
