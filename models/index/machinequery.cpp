#include "models/index/machinequery.h"

#include "models/index/digester.h"
#include <QDateTime>

namespace runboard::indexing {

std::vector<MachineRecord> machinesOf(IndexedProject &project, Time now)
{
    // From a local midnight, so that whole days are read.
    const Time from = toTime(toLocal(now - machinesJudgedOver + Days(1)).date().startOfDay());
    return machineRecords(tallyOf<MachineTally>(
        project, followedRuns(project).within({from, toTime(toLocal(now).date().addDays(1).startOfDay())})));
}

} // namespace runboard::indexing
