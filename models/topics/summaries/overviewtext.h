#pragma once

#include "models/analysis/overview/overview.h"
#include "models/analysis/overview/pages.h"
#include "models/domain/base/text.h"

namespace runboard {

/// A headline figure, with its course by day.
struct HeadlineFigure
{
    QString value;
    QString remark;
    std::vector<double> course;
    /// The workflow that it is of, if it is of one.
    QString subject;
};

struct HeadlineFigures
{
    HeadlineFigure passRate;
    HeadlineFigure runTime;
    HeadlineFigure timeLost;
    HeadlineFigure queueTime;
    /// Of one project that has any.
    std::optional<HeadlineFigure> coverage;
};

/// The run time is of the workflow with the most runner time.
HeadlineFigures headlineFigures(const Overview &overview);
/// One sentence on the branch, and its last all-green commit; or on which projects are red.
Summary branchSummary(const Overview &overview);
/// Whether everything ran, and which workflows fail without being judged.
Summary missedRunsText(const Overview &overview);
/// Its branch, and its project too when there are several.
QString stripNote(const WorkflowStrip &strip);

/// Whether the branch is red, by the same judge as the Overview, and for how many of these commits.
Summary commitHistorySummary(const CommitHistory &history, const Scope &scope);

} // namespace runboard
