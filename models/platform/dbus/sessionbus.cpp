#include "models/platform/dbus/sessionbus.h"

#include "models/domain/base/text.h"

#include "models/platform/keychain.h"
#include <QDBusConnection>
#include <QDBusConnectionInterface>
#include <QFile>

namespace runboard {

bool hasSessionBus()
{
    const QString runtimeDirectory = qEnvironmentVariable("XDG_RUNTIME_DIR");
    const bool announced = !qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS")
        || (!runtimeDirectory.isEmpty() && QFile::exists(runtimeDirectory + u"/bus"_s));
    return announced && QDBusConnection::sessionBus().isConnected();
}

bool hasSecretService()
{
    const QStringList services{u"org.freedesktop.secrets"_s, u"org.kde.kwalletd5"_s, u"org.kde.kwalletd6"_s};
    if (!hasSessionBus())
        return false;
    const QDBusConnectionInterface *bus = QDBusConnection::sessionBus().interface();
    const QStringList offered = bus->registeredServiceNames().value() + bus->activatableServiceNames().value();
    return std::ranges::any_of(services, [&](const QString &service) { return offered.contains(service); });
}

} // namespace runboard
