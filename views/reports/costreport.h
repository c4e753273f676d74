#pragma once

#include "views/reports/partreport.h"

namespace runboard {

reportjson::JsonValue costJson(const CostView &view);
/// Of its latest attempt; empty while that is under way.
reportjson::JsonValue criticalPathJson(const ExplainedRun &run);

/// The section of a text report.
QStringList costText(const CostView &view, const Project &project);

/// `search` narrows its list of jobs.
ReportPart costPart(Index &index, const QString &search);

} // namespace runboard
