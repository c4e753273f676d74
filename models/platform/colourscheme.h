#pragma once

#include <QObject>
#include <functional>
#include <optional>

namespace runboard {

/// Learns whether the desktop is dark; absent where it states no preference.
using SchemeReceiver = std::function<void(std::optional<bool>)>;

/// Tells of the desktop's colour scheme, and of each change while `context` lives. Qt 6.4 does not report it.
void followColourScheme(QObject *context, const SchemeReceiver &receive);

} // namespace runboard
