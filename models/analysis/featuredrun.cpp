#include "models/analysis/featuredrun.h"

namespace runboard {

namespace {

bool isTelling(const RunPtr &run, const Board &board)
{
    return isWatched(run->run, board.project()) && isDecided(run->outcome);
}

} // namespace

std::vector<RunPtr> latestResults(const Board &board)
{
    std::map<QString, RunPtr> offers;
    for (const RunPtr &run : board.runs) {
        if (run->executions.empty())
            continue;
        RunPtr &offer = offers[run->run.workflowId];
        if (!offer || (isTelling(run, board) && !isTelling(offer, board)))
            offer = run;
    }

    std::vector<RunPtr> runs;
    runs.reserve(offers.size());
    for (const auto &[workflow, run] : offers)
        runs.push_back(run);
    return runs;
}

RunPtr featuredRun(const Board &board)
{
    RunPtr best;
    const auto merit = [&](const RunPtr &run) {
        const size_t jobs = run->latestJobs().size();
        return std::tuple(jobs > 1, isTelling(run, board) && isFailure(run->outcome), jobs, run->run.created);
    };
    for (const RunPtr &offer : latestResults(board)) {
        if (!best || merit(offer) > merit(best))
            best = offer;
    }
    return best || board.runs.empty() ? best : board.runs.front();
}

} // namespace runboard
