#pragma once

namespace runboard {

/// Whether a window can be opened. Qt aborts where it cannot.
bool hasDisplay();

} // namespace runboard
