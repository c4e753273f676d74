#pragma once

#include <cstdio>

namespace runboard {

bool isTerminal(std::FILE *stream);
/// In characters; 80 where it is not known.
int terminalWidth(std::FILE *stream);

} // namespace runboard
