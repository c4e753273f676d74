#pragma once

#include "models/analysis/overview/attention.h"
#include "models/analysis/overview/overview.h"
#include "models/wording/summary.h"

namespace runboard {

/// A headline figure, with its course by day.
struct Figure
{
    QString value;
    QString remark;
    std::vector<double> course;
    /// The workflow that it is of, if it is of one.
    QString subject;
};

struct HeadlineFigures
{
    Figure passRate;
    Figure runTime;
    Figure timeLost;
    Figure queueTime;
    /// Of one project that has any.
    std::optional<Figure> coverage;
};

/// The pass rate and the run time are of the workflow with the most runner time.
HeadlineFigures headlineFigures(const Overview &overview);
/// One sentence on the branch, and its last all-green commit; or on which projects are red.
Summary branchSummary(const Overview &overview);
/// "3 more flaky", or without "more" if none of its kind is on show.
QString foldText(FindingFold fold, int count, bool othersShow);
/// Whether everything ran, and which workflows fail without being judged.
Summary missedRunsText(const Overview &overview);
/// Its branch, and its project too when there are several.
QString stripNote(const WorkflowStrip &strip);

} // namespace runboard
