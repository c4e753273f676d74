#include "models/platform/terminal.h"

#include <QObject>
#include <QWinEventNotifier>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

namespace runboard {
namespace {

HANDLE stopEvent = nullptr;
UINT earlierCodePage = 0;

HANDLE handleOf(std::FILE *stream)
{
    return _fileno(stream) < 0 ? INVALID_HANDLE_VALUE : reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

/// Runs on a thread of its own.
BOOL WINAPI noteStopRequest(DWORD request)
{
    SetEvent(stopEvent);
    // After the others, Windows ends the process as soon as this returns.
    if (request != CTRL_C_EVENT && request != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

} // namespace

void prepareProcess()
{
    // Otherwise a git.exe in the current folder, which may be a stranger's clone, goes before the user's own.
    SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1");

    for (std::FILE *stream : {stdin, stdout, stderr}) {
        if (handleOf(stream) != INVALID_HANDLE_VALUE)
            _setmode(_fileno(stream), _O_BINARY);
        if (DWORD mode = 0; stream != stdin && GetConsoleMode(handleOf(stream), &mode))
            SetConsoleMode(handleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    // The console outlives the process.
    earlierCodePage = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        std::ignore = std::atexit([] { SetConsoleOutputCP(earlierCodePage); });
}

bool isTerminal(std::FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stream), &mode);
}

int terminalWidth(std::FILE *stream)
{
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    return GetConsoleScreenBufferInfo(handleOf(stream), &screen) ? screen.srWindow.Right - screen.srWindow.Left + 1
                                                                 : 80;
}

void onStopSignal(QObject *context, const std::function<void()> &stop)
{
    stopEvent = CreateEventW(nullptr, TRUE, FALSE, nullptr);
    auto *notifier = new QWinEventNotifier(stopEvent, context);
    QObject::connect(notifier, &QWinEventNotifier::activated, context, [notifier, stop] {
        notifier->setEnabled(false);
        stop();
    });
    SetConsoleCtrlHandler(noteStopRequest, TRUE);
}

} // namespace runboard
