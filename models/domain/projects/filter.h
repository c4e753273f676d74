#pragma once

#include "models/domain/base/result.h"
#include "models/domain/projects/project.h"

namespace runboard {

/// Which of a project's runs are in view. What is empty does not filter.
struct Filter
{
    QStringList workflowIds;
    /// As `Run::branchLabel()` gives it. A fork's branch may also go by its bare name, if the project has none like it.
    QString branch;
    std::optional<Time> since;
    std::optional<qint64> runNumber;
    /// When the period has no runs, show the latest ones instead.
    bool fallBackToLatest = false;
    std::optional<qint64> pullRequest;
    /// The project is then seen as it was at that time.
    std::optional<Time> until;

    bool hasWorkflow(const QString &id) const { return workflowIds.isEmpty() || workflowIds.contains(id); }
    bool operator==(const Filter &) const = default;
};

/// The workflows that `names` mean, by name, file or id, in any letter case.
[[nodiscard]] Result<QStringList> workflowIds(const std::vector<Workflow> &known, const QStringList &names);

} // namespace runboard
