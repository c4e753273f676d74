#include "models/platform/display.h"

#include <QtGlobal>
#include <algorithm>
#include <array>

namespace runboard {

bool hasDisplay()
{
    return !std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                qEnvironmentVariableIsEmpty);
}

} // namespace runboard
