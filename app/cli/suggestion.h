#pragma once

#include <QStringList>

namespace runboard {

/// “Did you mean …?” with the nearest of `known`, or nothing if none is within a slip or two of `typed`.
QString suggestionFor(const QString &typed, const QStringList &known);

} // namespace runboard
