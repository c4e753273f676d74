#pragma once

#include "app/cli/options.h"

namespace runboard::console {

/// To standard output, or to `path`, which is replaced only once all of it is written.
[[nodiscard]] Done write(const QByteArray &bytes, const QString &path = {});
/// One line on standard error.
void say(const QString &message);
/// On a terminal it is a bar, which the next output replaces. Elsewhere it is a line, unless the text is that of the
/// last.
void showProgress(const QString &text, std::optional<double> share);
void clearProgress();
/// Whether a person is there to answer.
bool canAsk();
/// Asks on standard error. Anything but a yes is a no.
bool confirm(const QString &question);

/// Incomplete, if trying again may help.
ExitStatus statusOf(const Error &error);
/// Says why, and gives the fitting status.
ExitStatus fail(const Error &error);
ExitStatus finish(const Done &done);

} // namespace runboard::console
