#include "models/index/queries/matrixquery.h"

#include "models/analysis/heatmaps/historygrid.h"
#include "models/analysis/heatmaps/workflowgrid.h"
#include "models/domain/projects/watched.h"
#include "models/index/engine/digester.h"
#include "models/index/engine/runs.h"
#include "models/index/queries/scopequery.h"

namespace runboard::indexing {

std::vector<ExplainedRunPtr> latestResults(IndexedProject &project, const RunSelection &inView)
{
    QStringList workflows = inView.workflowIds;
    workflows.sort();
    std::vector<RunRow> latest;
    readDigested(project, inView, [&] {
        for (const QString &id : std::as_const(workflows)) {
            const RunSelection own = inView.ofWorkflow(id);
            // The tally spares a search through all runs of a workflow that is never watched.
            const bool hasWatchedResult = TallyReader(project, own).sum<RunTally>().watched.results().decided > 0;
            std::vector<RunRow> rows = hasWatchedResult
                ? rowsOf(project, own, {"has_jobs AND watched AND " + sqlOutcomes("outcome", isDecided), 1})
                : std::vector<RunRow>();
            std::ranges::move(rows.empty() ? rowsOf(project, own, {"has_jobs", 1}) : rows, std::back_inserter(latest));
        }
    });
    return explainedRuns(project, idsOf(latest));
}

MatrixView matrixView(IndexedProject &project, const Scope &scope, const MatrixChoice &choice)
{
    const RunSelection inView = runsInView(project, scope);
    const auto firstOf = [&](const RunSelection &selection) {
        const std::vector<ExplainedRunPtr> runs =
            explainedRuns(project, idsOf(rowsOf(project, selection, {.limit = 1})));
        return runs.empty() ? nullptr : runs.front();
    };
    const std::vector<ExplainedRunPtr> latest = latestResults(project, inView);
    MatrixView view{.featured = latest.empty() ? firstOf(inView) : featuredRun(latest, project.project()),
                    .workflows = workflowGrid(latest)};
    if (choice.run) {
        RunSelection asked = inView;
        asked.rows = selectionOf(project, {*choice.run}).rows;
        view.chosen = firstOf(asked);
    }
    if (!view.chosen)
        view.chosen = view.featured;
    if (!view.chosen)
        return view;

    const Run &chosen = view.chosen->run;
    RunSelection history = inView.ofWorkflow(chosen.workflowId);
    const auto jobs = tallyOf<JobTally>(project, view.workflows.rows.empty() ? history : inView);
    view.passCounts = jobs.passCounts();
    view.workflows.setFailureRates(view.passCounts);

    // Pull requests between its runs would hide when the default branch broke.
    view.historyBranch = scope.filter.branch;
    if (view.historyBranch.isEmpty() && !choice.allBranches && isWatched(chosen, project.project())
        && chosen.testedBranch() == chosen.branch)
        history.label = view.historyBranch = chosen.branch;
    std::vector<RunRow> rows = rowsOf(project, history, {.limit = choice.mostRuns + 1});
    view.hasEarlierRuns = rows.size() > choice.mostRuns;
    rows.resize(std::min(rows.size(), choice.mostRuns));
    view.history = historyGrid(explainedRuns(project, idsOf(rows)));
    return view;
}

} // namespace runboard::indexing
