#pragma once

#include <QObject>
#include <functional>

namespace runboard {

/// Calls `stop` from the event loop when the process is interrupted, terminated or hung up on. For one use in a
/// process.
void onStopSignal(QObject *context, const std::function<void()> &stop);

} // namespace runboard
