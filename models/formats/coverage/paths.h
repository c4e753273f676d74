#pragma once

#include "models/domain/codehost/coverage.h"

namespace runboard {

/// What is left of two paths once their common end is taken off.
using Roots = std::pair<QString, QString>;

struct PathMatch
{
    QString reported;
    QString known;
    /// How many folders and names they share.
    int depth = 0;
    Roots roots;

    /// One path is the end of the other.
    bool isWhole() const { return roots.first.isEmpty() || roots.second.isEmpty(); }
};

/// "a/b/c" gives "c", "b/c" and "a/b/c".
QStringList endsOf(const QString &path);
PathMatch matchOf(const QString &reported, const QString &known);
/// `path` under the second root, if it lies under the first.
QString movedBetween(const Roots &roots, const QString &path);
qsizetype countUnder(const QStringList &sortedPaths, const QString &folder);

/// Sorted.
QStringList pathsOf(const CoverageReport &report);

/// `report`, with its files under the names in `known`, which are mostly another report's. Neither is used twice, and a
/// match that could as well be another is left out. The other files lose or gain the same leading folders.
CoverageReport alignedWith(CoverageReport report, const QStringList &known);

/// Adds a leg of the same module, which may have been built in another folder or on another system.
void mergeInto(CoverageReport &whole, CoverageReport leg);

} // namespace runboard
