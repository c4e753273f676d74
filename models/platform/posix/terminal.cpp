#include "models/platform/terminal.h"
#include <QSocketNotifier>
#include <array>
#include <csignal>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace runboard {

namespace {

/// A signal handler may do little more than write to a pipe.
std::array<int, 2> stopPipe{-1, -1};

extern "C" void noteStopSignal(int /*signal*/)
{
    std::ignore = write(stopPipe[1], "", 1);
}

} // namespace

void prepareProcess() {}

bool isTerminal(std::FILE *stream)
{
    return isatty(fileno(stream)) != 0;
}

int terminalWidth(std::FILE *stream)
{
    winsize window{};
    return ioctl(fileno(stream), TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
}

void onStopSignal(QObject *context, const std::function<void()> &stop)
{
    if (pipe(stopPipe.data()) != 0)
        return;
    for (const int end : stopPipe)
        fcntl(end, F_SETFD, FD_CLOEXEC);
    auto *notifier = new QSocketNotifier(stopPipe[0], QSocketNotifier::Read, context);
    QObject::connect(notifier, &QSocketNotifier::activated, context, [notifier, stop] {
        notifier->setEnabled(false);
        stop();
    });
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        std::ignore = std::signal(number, noteStopSignal);
}

} // namespace runboard
