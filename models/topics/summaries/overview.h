#pragma once

#include "models/index/index.h"
#include "models/topics/output/answer.h"

namespace runboard {

/// The Overview's list of problems.
struct Attention
{
    Table table;

    /// Those that the table has no room for.
    int unlistedUrgent = 0;
    int unlistedOthers = 0;
};

/// What needs attention, with what began in the period first; and then, while there is room, what was fixed and what
/// comes and goes. Every red project has a row.
Attention attentionOf(std::span<const ProjectFindings> projects,
                      const std::function<bool(const Scope &, const Finding &)> &isUnseen);

/// For the link to all problems.
QString unlistedText(const Attention &attention);

/// What stands in for problems where there are none, or beside them if the list may lack some.
struct AllClear
{
    Outcome outcome;
    QString word;
    Summary words;
};
std::optional<AllClear> allClearOf(std::span<const ProjectFindings> projects);

enum WorkflowColumn { WorkflowNameColumn, WorkflowStripColumn };
Table workflowTable(std::span<const WorkflowStrip> strips, Time now);
QString stripKey(const WorkflowStrip &strip);

Value resultsValue(const Readiness &readiness);
/// What blocks a commit, and each workflow's result on it.
Document readinessDocument(const Readiness &readiness, const ScopePtr &scope);
/// The deployments and outside checks, and the pull requests where there are no runs to show.
Document codeHostDocument(const Overview &overview, const ScopePtr &scope);

/// For a report: the headline figures.
Result<Answer> overviewAnswer(Index &index, const Question &question);

} // namespace runboard
