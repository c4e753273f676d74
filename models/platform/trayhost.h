#pragma once

#include <QObject>

#include <chrono>
#include <functional>

namespace runboard {

/// Calls `then` once a tray has announced itself on the session bus, or `patience` is over. At login the tray may start
/// after us, and Qt keeps its first answer on whether there is one.
void awaitTrayHost(std::chrono::milliseconds patience, QObject *context, const std::function<void()> &then);

} // namespace runboard
