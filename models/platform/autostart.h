#pragma once

#include "models/domain/base/result.h"

#include <QStringList>

/// Starting at login.
namespace runboard::autostart {

bool isEnabled();
/// `command` is the program and its arguments.
[[nodiscard]] Done enable(const QStringList &command);
[[nodiscard]] Done disable();

} // namespace runboard::autostart
