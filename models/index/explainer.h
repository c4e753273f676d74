#pragma once

#include "models/analysis/explainedrun.h"
#include "models/analysis/periods.h"
#include "models/store/runreader.h"
#include "models/store/workflowfiles.h"

namespace runboard {

/// Reads the jobs of stored runs and explains them. It remembers the results, so only what changed costs again.
class Explainer
{
public:
    Explainer(Database &database, const Project &project);

    /// Returns whether they differ from before, so that every run has to be explained anew.
    bool useLayouts(std::vector<WorkflowFiles> files, const QMap<QString, AxisSettings> &axes);
    [[nodiscard]] Result<std::vector<RunPtr>> explained(std::vector<Run> runs, RunReader::Depth depth);
    /// Lets go of the older runs that nobody else holds. So they are freed here, and never on the GUI thread.
    void forgetBefore(Time time);

    /// Keeps only these few figures of a run, not its jobs.
    [[nodiscard]] Result<std::vector<RunCost>> costs(std::vector<Run> runs);

private:
    Done explainEach(std::vector<Run> &runs, RunReader::Depth depth, const std::function<void(ExplainedRun)> &use);
    RunPtr remembered(const Run &run);
    std::shared_ptr<const JobLayout> layoutFor(const Run &run);

    RunReader m_reader;
    MessageCache m_messages;
    QHash<QString, RunPtr> m_explained;
    /// With the revision that each is of.
    QHash<QString, std::pair<qint64, RunCost>> m_costs;
    size_t m_forgotten = 0;
    std::vector<WorkflowFiles> m_files;
    QMap<QString, AxisSettings> m_axes;
    /// By position in `m_files`.
    std::map<size_t, std::shared_ptr<const WorkflowDefinition>> m_definitions;
    /// By workflow id and job names.
    QHash<QStringList, std::shared_ptr<const JobLayout>> m_layouts;
};

} // namespace runboard
