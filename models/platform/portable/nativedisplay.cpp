#include "models/platform/display.h"

namespace runboard {

bool hasDisplay()
{
    return true;
}

// Only the system's own plug-in finds its fonts.
void drawWithoutDisplay() {}

} // namespace runboard
