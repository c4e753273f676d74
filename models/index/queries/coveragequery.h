#pragma once

#include "models/analysis/overview/pages.h"
#include "models/domain/projects/filter.h"
#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

CoverageRecords coverageRecords(IndexedProject &project);

/// Among the default branch's latest thousand commits, the latest first.
std::vector<Finding> recentCoverageDrops(IndexedProject &project);

enum class Points { Sampled, All };
CoverageTrend coverageTrend(IndexedProject &project, const Filter &filter, Points points);

/// `wanted` is among the pull requests, if it has coverage.
CoverageChoices coverageChoices(IndexedProject &project, const Filter &filter, std::optional<qint64> wanted);

/// Why reports of the period could not be read; a few.
QStringList coverageProblems(IndexedProject &project, const Filter &filter);

} // namespace runboard::indexing
