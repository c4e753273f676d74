#pragma once

#include "models/analysis/findings/projectstate.h"
#include "models/analysis/history/figures.h"
#include "models/domain/codehost/codehostdata.h"
#include "models/domain/projects/filter.h"

#include "models/analysis/errors/rulematcher.h"
#include <memory>

namespace runboard {

/// What is known of a project's pull requests, deployments and coverage, without reading them all.
struct CodeHostOutline
{
    struct UnusableRule
    {
        qint64 issue = 0;
        /// Why its block cannot be read, or else what is wrong with what it says.
        QString problem;
        std::optional<RuleMatcher::Fault> fault;
    };

    CodeHostMarks marks;
    bool hasAnything = false;
    /// These count the pull requests in view.
    bool hasPulls = false;
    int openPulls = 0;
    int pullsWithoutChecks = 0;
    /// Why coverage reports of the period could not be read; a few.
    QStringList coverageProblems;
    std::vector<UnusableRule> unusableRules;

    /// The server has been asked for them, so that none means none.
    bool listsPulls() const { return marks.pulls || marks.refusals.contains(CodeHostMarks::pullsPart); }
};

struct WorkflowRuns
{
    Workflow workflow;
    RunTally runs;
};

/// One project under one filter: which runs are in view, and what every page says about them. Each page's query starts
/// from it.
struct Scope
{
    ProjectState state;
    Filter filter;
    /// The end of the period, if that has passed.
    Time now;
    /// When the runs in view were created.
    TimeRange range{Time::min(), Time::max()};
    /// The period has no runs, so `range` reaches back to the latest ones.
    bool beyondPeriod = false;
    RunTally runs;
    /// The default branch, then the most recently used.
    QStringList branches;
    CodeHostOutline codeHost;
    /// Those with runs in view, the one with the most runner time first.
    std::vector<WorkflowRuns> workflows;
    /// Of the filter's branch or tag, watched or not.
    std::optional<ProjectState> ofBranch;

    const Project &project() const { return state.project; }
    /// What the findings are of.
    const ProjectState &judged() const { return ofBranch ? *ofBranch : state; }
    int runCount() const { return runs.figures.count(); }
    std::optional<TimeRange> period() const
    {
        return filter.since && !beyondPeriod ? std::optional(TimeRange{*filter.since, now}) : std::nullopt;
    }
};

using ScopePtr = std::shared_ptr<const Scope>;

} // namespace runboard
