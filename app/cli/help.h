#pragma once

#include "app/cli/grammar.h"

namespace runboard {

/// For the window, it is the help of the whole program.
QString helpText(const CommandGrammar &command);

} // namespace runboard
