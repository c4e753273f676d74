#pragma once

#include "models/analysis/history/trends.h"
#include "models/analysis/overview/scope.h"
#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

/// The figures of the runs in view for each point of the frame. With a `jobKey()`, only those of that job.
std::vector<Figures> figuresAlong(IndexedProject &project, const Scope &scope, const Trends &frame,
                                  const QString &job = {});

/// Empty points over the period and all runs in view. There are none without runs.
Trends frameOf(const Scope &scope);

Trends trendsOf(IndexedProject &project, const Scope &scope, const QString &job = {});

/// Absent without a period or without runs in it.
std::optional<PeriodComparison> comparisonOf(IndexedProject &project, const Scope &scope);

/// Of the workflow with the most runner time, with the durations of failed runs if none passed.
Trends mainTrendsOf(IndexedProject &project, Scope scope);

} // namespace runboard::indexing
