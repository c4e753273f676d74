#include "models/index/queries/excusequery.h"

#include "models/domain/projects/watched.h"
#include "models/index/engine/digester.h"
#include "models/index/engine/pulltable.h"
#include "models/index/engine/runselection.h"
#include <QDateTime>

namespace runboard::indexing {

std::vector<MachineRecord> machinesOf(IndexedProject &project, Time now)
{
    // From a local midnight, so that whole days are read.
    const Time from = toTime(toLocal(now - machinesJudgedOver + Days(1)).date().startOfDay());
    return machineRecords(tallyOf<MachineTally>(
        project, followedRuns(project).within({from, toTime(toLocal(now).date().addDays(1).startOfDay())})));
}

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

        QHash<QString, QString> bases;
        for (const PullRequest &pull :
             listedPulls(project, "(open = 1 OR updated >= " + std::to_string(epochSeconds(recent.created.from)) + ')'))
            bases.insert(pull.branchLabel(), pull.baseBranch);
        joinStacks(runs, bases, project.project());
        outages = outagesIn(runs);
    }

    std::erase_if(outages, [&](const Outage &outage) { return scope.state.explains(outage); });
    return outages;
}

} // namespace runboard::indexing
