#pragma once

#include "app/cli/options.h"

#include <QStringList>

namespace runboard {

/// As the first argument, it asks for `complete()`. The shell's completion script sends it.
inline constexpr auto completionRequest = QLatin1StringView("--complete");

/// Prints what the last of `words` can become, one a line. `CheckFailed` says that it is a file's name, which the shell
/// knows better.
ExitStatus complete(QStringList words);

} // namespace runboard
