#pragma once

#include "models/analysis/board.h"
#include "models/analysis/pulls/pullindex.h"
#include "models/index/explainer.h"
#include "models/store/catalog.h"

#include "models/analysis/destinations.h"
#include "models/analysis/lineage.h"
#include <deque>

namespace runboard {

/// Takes one project from the store through the analysis. Reading again after a sync costs only what changed.
class ProjectReader
{
public:
    ProjectReader(Database &database, const Project &project,
                  std::shared_ptr<Catalog> catalog = std::make_shared<Catalog>());

    [[nodiscard]] Result<ProjectState> state();
    [[nodiscard]] Result<BoardPtr> board(const Filter &filter, Time now);
    /// These two read only the latest few runs, to tell what is broken while the rest is on its way.
    [[nodiscard]] Result<ProjectState> firstState();
    [[nodiscard]] Result<BoardPtr> firstLook(const ProjectState &state, const Filter &filter, Time now);
    /// With its steps, addresses and artifacts; null if it is not stored.
    [[nodiscard]] Result<RunPtr> run(const RunId &id);
    /// `board` has a period.
    [[nodiscard]] Result<PeriodComparison> comparisonFor(const Board &board);
    [[nodiscard]] Result<std::vector<Destination>> destinations(const QString &text, Time now);

private:
    /// A board that stays true until the store changes or its period has moved on.
    struct Recent
    {
        BoardPtr board;
        Time made;
        bool isOutdated = false;
    };

    Done refresh();
    Done refreshForge();
    Done refreshLineage(const std::vector<WorkflowFiles> &files);
    void outdateBoards();
    Result<ProjectState> readState(size_t trackLength);
    Result<Board> boardOfRuns(ProjectState state, const Filter &filter, Time now, size_t mostRuns = SIZE_MAX);
    Done addForge(Board &board);
    BoardPtr remember(Board board, Time made);
    Result<std::vector<RunPtr>> explained(std::vector<Run> runs, RunReader::Depth depth = RunReader::Depth::Jobs);
    /// Gives a run the present name of its workflow, its pull request and its inherited branch.
    void name(Run &run) const;

    Database &m_database;
    Project m_project;
    std::shared_ptr<Catalog> m_catalog;
    std::vector<Workflow> m_workflows;
    RunReader m_runs;
    Explainer m_explainer;
    qint64 m_revision = 0;
    std::shared_ptr<const ForgeData> m_forge;
    PullIndex m_pullIndex;
    Lineage m_lineage;
    /// Some runs are followers or of a merge queue, so the state depends on other runs and on pull requests.
    bool m_hasLineage = false;
    std::shared_ptr<const ForgeHistory> m_history;
    std::optional<ProjectState> m_state;
    /// The latest first: one for the window and one for notices.
    std::deque<Recent> m_recent;
};

} // namespace runboard
