#include "models/index/index.h"
#include "models/monitor/syncenvironment.h"
#include "models/net/network.h"
#include "models/providers/address.h"
#include "models/providers/registry.h"
#include "models/store/codehostrecords.h"
#include "models/store/projects.h"
#include "models/store/runwriter.h"
#include "models/sync/projectsync.h"
#include "tests/benchmarks/benchmarks.h"
#include "tests/support/busyproject.h"
#include "tests/support/fakegithub.h"
#include <QFileInfo>
#include <QTemporaryDir>

namespace runboard::bench {

qint64 storeHistory(Database &database, Project project, const test::BusyProject &history)
{
    constexpr qint64 runsInABatch = 200;
    qint64 jobs = 0;
    for (qint64 first = 1; first <= history.runCount; first += runsInABatch) {
        const std::vector<Run> runs = history.runs(first, first + runsInABatch - 1);
        std::vector<CommitCoverage> totals;
        for (const Run &run : runs) {
            jobs += std::ssize(run.jobs);
            if (run.event == u"push" && run.status.outcome == Outcome::Passed)
                totals.push_back({CoverageSource::Artifacts,
                                  run.commit,
                                  run.branch,
                                  false,
                                  run.title,
                                  run.created,
                                  Coverage::of({300, 9000 + run.number % 7, 1000}),
                                  {u"coverage"_s},
                                  {},
                                  {run.id}});
        }
        surely(store::saveRuns(database, project.id, runs));
        surely(store::saveDetails(database, project.id, runs));
        surely(store::saveRecords(database, project.id, totals));
    }
    surely(store::saveRecords(database, project.id, history.pulls()));
    project.marks = {history.end, history.end, history.run(1).created};
    surely(store::updateProject(database, project));
    return jobs;
}

std::unique_ptr<QTemporaryDir> storeFolder()
{
    auto folder = std::make_unique<QTemporaryDir>();
    folder->setAutoRemove(!qEnvironmentVariableIsSet("RUNBOARD_KEEP_STORES"));
    if (!folder->autoRemove())
        std::printf("The store stays in %s\n", qPrintable(folder->path()));
    return folder;
}

} // namespace runboard::bench
