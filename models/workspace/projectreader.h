#pragma once

#include "models/analysis/board.h"
#include "models/analysis/pulls/pullindex.h"
#include "models/store/runreader.h"
#include "models/store/workflowfiles.h"

namespace runboard {

/// Takes one project from the store through the analysis. It remembers explained runs, so reading again after a sync
/// costs only what changed.
class ProjectReader
{
public:
    ProjectReader(Database &database, const Project &project);

    [[nodiscard]] Result<ProjectState> state();
    [[nodiscard]] Result<BoardPtr> board(const Filter &filter, Time now);
    /// With its steps, addresses and artifacts; null if it is not stored.
    [[nodiscard]] Result<RunPtr> run(const RunId &id);

private:
    Done refresh();
    Result<std::vector<RunPtr>> explained(std::vector<Run> runs, RunReader::Depth depth);
    Done addForge(Board &board);
    /// Gives a run the present name of its workflow, and its pull request.
    void name(Run &run) const;
    std::shared_ptr<const JobLayout> layoutFor(const Run &run);
    /// `runs` are those of one workflow on one watched branch, newest first.
    Result<Track> trackOf(std::vector<Run> runs);

    Database &m_database;
    Project m_project;
    std::vector<Workflow> m_workflows;
    RunReader m_runs;
    MessageCache m_messages;
    /// Weak, so that memory follows what is in view.
    std::map<RunId, std::weak_ptr<const ExplainedRun>> m_explained;
    /// Keeps the watched runs in `m_explained` from one reading to the next.
    std::vector<Track> m_tracks;
    std::vector<WorkflowFiles> m_files;
    ForgeData m_forge;
    PullIndex m_pullIndex;
    /// By position in `m_files`.
    std::map<size_t, std::shared_ptr<const WorkflowDefinition>> m_definitions;
    /// By workflow id and job names.
    QHash<QStringList, std::shared_ptr<const JobLayout>> m_layouts;
};

} // namespace runboard
