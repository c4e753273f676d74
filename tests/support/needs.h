#pragma once

#include <QOperatingSystemVersion>
#include <QTest>

namespace runboard::test {

inline bool isWindows()
{
    return QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;
}

/// On the path that the tests were started with.
bool isInstalled(const char *program);

} // namespace runboard::test

/// Only Windows may lack it, as under Wine. Elsewhere ./dev installs it, and a test fails without.
#define NEEDS_PROGRAM(name)                                                                                            \
    if (isWindows() && !isInstalled(name))                                                                             \
    QSKIP("skipped: it needs " name)

#define NEEDS_POSIX(what)                                                                                              \
    if (isWindows())                                                                                                   \
    QSKIP("skipped: Windows has no " what)
