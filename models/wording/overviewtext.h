#pragma once

#include "models/analysis/overview/overview.h"
#include "models/wording/summary.h"

namespace runboard {

/// A headline figure, with its course by day.
struct Figure
{
    QString value;
    QString remark;
    std::vector<double> course;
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

HeadlineFigures headlineFigures(const Overview &overview);
/// Whether everything ran, and which workflows fail without being judged.
Summary missedRunsText(const Overview &overview);
/// Its branch, and its project too when there are several.
QString stripNote(const WorkflowStrip &strip);

} // namespace runboard
