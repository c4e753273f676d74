#include "models/platform/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

namespace runboard {

bool isTerminal(std::FILE *stream)
{
    return isatty(fileno(stream)) != 0;
}

int terminalWidth(std::FILE *stream)
{
    winsize window{};
    return ioctl(fileno(stream), TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
}

} // namespace runboard
