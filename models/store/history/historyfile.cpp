#include "models/store/history/historyfile.h"

#include "models/domain/base/text.h"
#include "models/domain/codehost/codehostdata.h"
#include "models/store/codehostrecords.h"
#include "models/store/history/historyarchive.h"
#include "models/store/history/historymerger.h"
#include "models/store/must.h"
#include "models/store/projects.h"

#include "models/store/processlock.h"
#include <QDir>
#include <QFileInfo>
#include <QScopeGuard>

namespace runboard::store {

namespace {

TransferProgress partOf(const TransferProgress &whole, double from, double to)
{
    return [=](double share) { return whole(from + (to - from) * share); };
}

/// Runs `work(scratch)` with an empty folder in the cache, which is closed to other users.
Result<HistoryTotals> withScratch(const DataDirectory &directory,
                                  const std::function<HistoryTotals(const DataDirectory &)> &work)
{
    try {

        // First, as a migration empties the cache.
        must(directory.openStore());
        ProcessLock lock(directory.transferLockFile());
        if (!lock.tryLock(1min))
            return failure(Error::Kind::Busy,
                           Tr::tr("Another export or import is under way. Try again when it has finished."));
        const auto clear = [&] { QDir(directory.transferFolder()).removeRecursively(); };
        clear();
        const auto clearAfterwards = qScopeGuard(clear);
        const DataDirectory scratch = directory.at(directory.transferFolder());
        must(scratch.prepare());
        return work(scratch);
    } catch (const Failure &thrown) {
        return failure(thrown.error);
    }
}

/// What is about the user or their token, and not about the project.
void removePersonalData(Database &copy, Project project)
{
    SyncMarks &marks = project.marks;
    marks = {.syncedAt = marks.syncedAt,
             .sweptAt = marks.sweptAt,
             .listedFrom = marks.listedFrom,
             .attemptFailed = marks.attemptFailed,
             .wantedFrom = marks.wantedFrom,
             .listed = marks.listed,
             .listedOnBranch = marks.listedOnBranch,
             .listingWasCut = marks.listingWasCut,
             .hints = marks.hints,
             .unusableWorkflows = marks.unusableWorkflows};
    project.canWrite.reset();
    must(updateProject(copy, project));
    must(chooseWorkflows(copy, project.id, {}));
    must(editPreferences(copy, project.id, [](Preferences &preferences) { preferences = {}; }));
    must(editNoticeLedger(copy, project.id, [](NoticeLedger &ledger) { ledger = {}; }));
    if (const std::optional<CodeHostMarks> stored = must(record<CodeHostMarks>(copy, project)))
        must(saveRecords(copy, project.id, std::vector{CodeHostMarks{.pulls = stored->pulls}}));
}

/// A store of ours has no trigger or view, which would run when it is read or migrated.
bool isSoundStore(const QString &file)
{
    try {
        SQLite::Database sql(file.toStdString(), SQLite::OPEN_READWRITE);
        return sql.execAndGet(
                      "SELECT count(*) FROM sqlite_schema WHERE type IN ('trigger', 'view') OR sql LIKE '%VIRTUAL TABLE%'")
                   .getInt()
            == 0
            && sql.execAndGet("PRAGMA quick_check(1)").getString() == "ok";
    } catch (const SQLite::Exception &) {
        return false;
    }
}

} // namespace

Result<HistoryTotals> exportHistory(const DataDirectory &directory, std::optional<ProjectId> only, const QString &path,
                                    const TransferProgress &progress)
{

    return withScratch(directory, [&](const DataDirectory &scratch) {
        must(must(directory.openStore()).copyTo(scratch.storeFile()));
        progress(0.2);
        Database copy = must(scratch.openStore());
        HistoryTotals totals;
        for (const Project &each : must(projects(copy))) {
            if (only && each.id != only) {
                must(removeProject(copy, each.id));
                continue;
            }
            removePersonalData(copy, each);
            totals.projects.append(each.name);
            totals.runs += must(sizeOf(copy, each.id)).runs;
        }
        // What was deleted is still in the copy's free pages, and not in a second copy.
        const QString clean = scratch.storeFile() + u".clean"_s;
        must(copy.copyTo(clean));
        must(writeArchive(clean, path, partOf(progress, 0.4, 1)));
        return totals;
    });
}

Result<HistoryTotals> importHistory(const DataDirectory &directory, const QString &path,
                                    const TransferProgress &progress)
{
    return withScratch(directory, [&](const DataDirectory &scratch) {
        constexpr double unpacking = 0.1;
        must(readArchive(path, scratch.storeFile(), partOf(progress, 0, unpacking)));
        if (!isSoundStore(scratch.storeFile()))
            throw Failure{
                {Error::Kind::BadInput, Tr::tr("%1 does not hold a sound store, so nothing was imported.").arg(path)}};
        Database source = must(scratch.openStore());
        Database target = must(directory.openStore());
        const std::vector<Project> all = must(projects(source));
        const double share = (1 - unpacking) / double(std::max<size_t>(1, all.size()));
        HistoryTotals totals;
        for (const Project &each : all) {
            const double from = unpacking + share * double(totals.projects.size());
            HistoryMerger(source, each, target).merge(totals, partOf(progress, from, from + share));
        }
        return totals;
    });
}

} // namespace runboard::store
