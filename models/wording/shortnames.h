#pragma once

#include <QStringList>

namespace runboard {

/// Each job's name without the parts that all of them have, such as "asan · 2" for "linux / test (asan, 2, 5)". Names
/// that are all the same stay whole.
QStringList distinguishingNames(const QStringList &names);

} // namespace runboard
