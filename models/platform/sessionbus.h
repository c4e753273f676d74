#pragma once

#include <QStringList>

namespace runboard {

/// Whether the desktop has a D-Bus session. Connecting where it has none would start a daemon and leave it behind.
bool hasSessionBus();

/// Whether one of these services runs on the session bus, or can be started there.
bool sessionBusOffers(const QStringList &services);

} // namespace runboard
