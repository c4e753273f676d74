#pragma once

#include "models/analysis/overview/scope.h"
#include "models/domain/projects/historytransfer.h"

namespace runboard {

/// What is missing from the runs in view, and why. While there is any, "none found" does not mean "none".
QStringList gapNotes(const Scope &scope);
/// What the service cannot tell, however long one waits.
QStringList blindSpotNotes(const Project &project);
/// What could not be fetched or read of pull requests and deployments, and of coverage.
QStringList pullNotes(const Scope &scope);
QStringList coverageNotes(const Scope &scope);
/// All of those, what the last sync could not fetch, and files that could not be read.
QStringList allNotes(const Scope &scope);

/// "acme/app (GitHub), failing on main: CI".
QString projectHeadline(const Scope &scope);
/// Which runs are in view, and how fresh they are.
QString scopeText(const Scope &scope);
/// Why the findings may not be the whole truth, or that there are none; else empty.
QString findingsCaveat(const Scope &scope, bool hasFindings);

QString exportedText(const HistoryTotals &totals, const QString &path);
QString importedText(const HistoryTotals &totals);

/// What a report says under a project's heading: all notes, or only those on what is missing from its runs.
QStringList headingNotes(const Scope &scope, bool wantsAll);

} // namespace runboard
