#pragma once

#include "models/domain/timestamps.h"

#include <QMap>
#include <QStringList>
#include <algorithm>

namespace runboard {

/// A workflow's file, and those that it calls, as they were for a run with these jobs.
struct WorkflowFiles
{
    QString workflowId;
    QStringList jobNames;
    Time runCreated;
    /// By path. One that the server does not have is empty.
    QMap<QString, QString> texts;

    bool operator==(const WorkflowFiles &) const = default;

    /// `names` are sorted.
    bool covers(const QString &workflow, const QStringList &names) const
    {
        return workflow == workflowId && std::ranges::includes(jobNames, names);
    }
};

} // namespace runboard
