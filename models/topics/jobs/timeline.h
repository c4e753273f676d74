#pragma once

#include "models/topics/output/document.h"

namespace runboard {

enum TimelineColumn { TimelineNameColumn, TimelineDurationColumn, TimelineSlackColumn, TimelineSpanColumn };

/// The jobs of one attempt, keyed by id: the failed ones first and then the critical path, each opening to its steps.
/// With `pathShares`, by job name, it stands for many runs: the path comes first, and says how often it is that.
block::Timeline timelineOf(const ExplainedRun &run, int attempt, Time now,
                           const QHash<QString, double> &pathShares = {});

} // namespace runboard
