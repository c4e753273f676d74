#pragma once

namespace runboard {

/// Whether the desktop has a D-Bus session. Connecting where it has none would start a daemon and leave it behind.
bool hasSessionBus();

} // namespace runboard
