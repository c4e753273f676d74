#pragma once

#include <QStringList>

namespace runboard {

/// What a value in a job's name is, if it is a well-known kind: "os" for "ubuntu-24.04", "compiler" for "gcc-14".
QString axisKindOf(const QString &value);

/// Names for axes that only their values can tell: the kind most values share, else a neutral word. No two are alike.
QStringList guessAxisNames(const std::vector<QStringList> &valuesByAxis);

/// Its name is one that `guessAxisNames()` gives to values of no known kind.
bool isUnnamedAxis(const QString &name);

} // namespace runboard
