#pragma once

#include "models/domain/coverage.h"

namespace runboard {

/// Which of `reported` name the same file as one of `known`, by their ends. Neither is used twice, and a match that
/// could as well be another is left out.
std::map<QString, QString> matchPaths(const QStringList &reported, const QStringList &known);

QStringList pathsOf(const CoverageReport &report);

/// `report`, with its files under the names in `known`. The others lose or gain the same leading folders.
CoverageReport alignedWith(CoverageReport report, const QStringList &known);

/// Adds a leg, which may have been built in another folder or on another system.
void mergeInto(CoverageReport &whole, CoverageReport leg);

} // namespace runboard
