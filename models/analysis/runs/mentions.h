#pragma once

#include "models/domain/runs/run.h"

namespace runboard {

/// A job's name, with a number if it has a twin before it.
QString jobLabel(const QString &name, int twin);

/// The same for a job in every run of its workflow.
inline QString keyInWorkflow(const QString &name, int twin)
{
    return twin == 0 ? name : name + u'\n' + QString::number(twin);
}

/// The same for a job in all of its project.
inline QString jobKey(const QString &workflowId, const QString &inWorkflow)
{
    return workflowId + u'\n' + inWorkflow;
}

/// Enough of a run to name it and to open it.
struct RunHeader
{
    RunId id;
    QString workflowId;
    QString workflow;
    qint64 number = 0;
    Time created;

    static RunHeader of(const Run &run) { return {run.id, run.workflowId, run.workflow, run.number, run.created}; }
    QString label() const { return runLabel(workflow, number); }
    bool isAfter(const RunHeader &other) const
    {
        return std::pair(created, number) > std::pair(other.created, other.number);
    }
};

/// The same for one execution of a job.
struct JobMention
{
    RunHeader run;
    JobId id{};
    QString name;
    int twin = 0;
    Outcome outcome = Outcome::Unknown;
    bool passedOnRetry = false;
    /// Empty where that is its whole name.
    QString shortName;

    QString key() const { return jobKey(run.workflowId, keyInWorkflow(name, twin)); }
    QString label() const { return jobLabel(name, twin); }
    QString shortLabel() const { return jobLabel(shortName.isEmpty() ? name : shortName, twin); }
    Link link() const { return {run.id, id}; }
};

} // namespace runboard
