#include "models/analysis/judge/branchhistory.h"

#include <QSet>
#include <ranges>

namespace runboard {

void BranchHistory::settleRunsOfOneCommit()
{
    for (auto first = runs.begin(); first != runs.end();) {
        const auto end = std::find_if(
            first, runs.end(), [&](const ExplainedRunPtr &run) { return run->run.commit != (*first)->run.commit; });
        std::ranges::stable_sort(first, end, {}, [](const ExplainedRunPtr &run) { return run->run.lastStarted(); });
        first = end;
    }

    QHash<QString, QSet<QString>> failedLater;
    for (ExplainedRunPtr &run : std::views::reverse(runs)) {
        if (run->run.trigger != Trigger::MergeQueue) {
            for (const Execution *job : run->results()) {
                if (isFailure(job->outcome))
                    failedLater[run->run.commit].insert(job->key());
            }
        } else if (const auto failed = failedLater.constFind(run->run.commit); failed != failedLater.cend()) {
            ExplainedRun discounted = *run;
            for (Execution &job : discounted.executions) {
                if (job.outcome == Outcome::Passed && failed->contains(job.key()))
                    job.outcome = Outcome::Skipped;
            }
            run = std::make_shared<const ExplainedRun>(std::move(discounted));
        }
    }
}

} // namespace runboard
