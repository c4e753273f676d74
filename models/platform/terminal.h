#pragma once

#include <QObject>
#include <cstdio>
#include <functional>

namespace runboard {

/// First of all. From then on the standard streams carry bytes as they are, and a terminal reads them as UTF-8.
void prepareProcess();

bool isTerminal(std::FILE *stream);
/// In characters; 80 where it is not known.
int terminalWidth(std::FILE *stream);

/// Calls `stop` from the event loop when the process is interrupted, terminated or hung up on. For one use in a
/// process.
void onStopSignal(QObject *context, const std::function<void()> &stop);

} // namespace runboard
