#pragma once

#include "models/index/index.h"
#include "models/topics/output/answer.h"

namespace runboard {

/// A click on a point lists its runs with these outcomes, or with any.
block::Chart chartOf(const QString &title, ChartData data, const Trends &trends,
                     const std::set<Outcome> &outcomes = {});

/// With a mark where `job` became slower, if it did.
block::Chart jobDurationChart(const Trends &trends, const Scope &scope, const JobMention &job);

/// The jobs, each with its charts, under a row for whole runs.
Result<Answer> trendsAnswer(Index &index, const Question &question);

} // namespace runboard
