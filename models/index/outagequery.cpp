#include "models/index/outagequery.h"

#include "models/domain/watched.h"
#include "models/index/digester.h"
#include "models/index/pulltable.h"
#include "models/index/runselection.h"

namespace runboard::indexing {

std::vector<Outage> outagesOf(IndexedProject &project, const Scope &scope)
{
    const RunSelection recent =
        followedRuns(project).within({scope.now - outagesSoughtOver, scope.filter.until.value_or(Time::max())});
    std::vector<RunSpread> runs;
    readDigested(project, recent, [&] {
        runs.clear();
        for (const RunRow &row : rowsOf(project, recent))
            runs.push_back(project.digest<RunSpread>(Owner::Run, row.id));
    });
    std::vector<Outage> outages = outagesIn(runs);
    if (!outages.empty()) {
        // A stack of pull requests shares its bugs.
        QHash<QString, QString> bases;
        for (const PullRequest &pull :
             listedPulls(project, "(open = 1 OR updated >= " + std::to_string(epochSeconds(recent.created.from)) + ')'))
            bases.insert(pull.branchLabel(), pull.baseBranch);
        for (RunSpread &run : runs) {
            for (auto left = bases.size(); left > 0 && bases.contains(bases.value(run.branch))
                 && !isWatchedBranch(project.project(), run.run.workflowId, bases.value(run.branch));
                 --left)
                run.branch = bases.value(run.branch);
        }
        outages = outagesIn(runs);
    }

    // A breakage may have been confirmed before these runs.
    std::erase_if(outages, [&](const Outage &outage) {
        const auto explainsIt = [&](const Finding &finding) {
            const bool isSame = outage.error && finding.error
                ? outage.error->key == finding.error->key
                : finding.workflowId == outage.failures.front().run.workflowId
                    && finding.jobs.contains(outage.failures.front().name);
            return finding.kind() == Finding::Kind::Broken && finding.confirmed && isSame
                && finding.when <= outage.ended.value_or(Time::max());
        };
        return std::ranges::any_of(scope.state.branches, [&](const BranchState &branch) {
            return std::ranges::any_of(branch.findings, explainsIt);
        });
    });
    return outages;
}

} // namespace runboard::indexing
