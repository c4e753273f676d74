#include "models/analysis/judge/branchhistory.h"

#include <QSet>
#include <ranges>

namespace runboard {

void BranchHistory::discountOverruledPasses()
{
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
