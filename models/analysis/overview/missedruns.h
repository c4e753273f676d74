#pragma once

#include "models/analysis/overview/overview.h"
#include "models/analysis/runs/mentions.h"

#include <span>

namespace runboard {

/// How a workflow's latest finished run falls short.
struct Absence
{
    RunHeader run;
    /// Jobs without a result, and the first of them.
    int missed = 0;
    std::optional<JobMention> firstMissed;
    /// Else by how many jobs it is smaller than the run before; 0 if it started none.
    int fewerJobs = 0;
};

/// Whether everything ran: by the schedules, and by the latest finished run of each workflow.
struct MissedRuns
{
    QStringList overdueWorkflows;
    std::vector<Absence> absences;
    /// Every workflow has a finished run with its jobs.
    bool isKnown = true;
};

MissedRuns missedRunsOf(const Overview &overview);

} // namespace runboard
