#pragma once

#include <QString>

namespace runboard {

QString helpText();

} // namespace runboard
