#pragma once

namespace runboard {

/// Whether a window can be opened. Qt aborts where it cannot.
bool hasDisplay();

/// Lets the next QGuiApplication lay out text though there may be no display.
void drawWithoutDisplay();

} // namespace runboard
