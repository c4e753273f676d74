#pragma once

#include "models/formats/coverage/comparison.h"

namespace runboard {

/// The Coverage Diff table, with its header, and only the columns that are known.
QList<QStringList> coverageDiffRows(const CoverageDiff &diff);

/// `format` is "json", "markdown", or anything else for text.
QByteArray coverageReport(const CoverageComparison &comparison, const QString &format);

} // namespace runboard
