#include "models/sync/clockrepair.h"

#include "models/domain/codehost/codehostdata.h"
#include "models/store/codehostrecords.h"
#include "models/store/projects.h"
#include "models/store/runreader.h"

namespace runboard {

namespace {

Done repairNotices(SyncPass &pass)
{
    return store::editNoticeLedger(pass.database, pass.project.id, [now = pass.now](NoticeLedger &ledger) {
        // What was broken at the first look is in the ledger, and so is not told by going back.
        if (ledger.since > now)
            ledger.since = now - 24h;
        for (Notice &notice : ledger.history)
            notice.time = std::min(notice.time, now);
    });
}

Done repairPreferences(SyncPass &pass)
{
    return store::editPreferences(pass.database, pass.project.id, [now = pass.now](Preferences &preferences) {
        preferences.lastLooked = std::min(preferences.lastLooked, std::optional(now));
        for (KnownIssue &mark : preferences.known)
            mark.since = std::min(mark.since, now);
    });
}

Result<bool> repairTips(SyncPass &pass)
{
    return store::records<BranchChecks>(pass.database, pass.project, {.time = {pass.now, Time::max()}})
        .and_then([&](std::vector<BranchChecks> newestFirst) {
            for (Time time = pass.now; BranchChecks & tip : newestFirst)
                tip.firstSeen = time -= 1s;
            return store::saveRecords(pass.database, pass.project.id, newestFirst);
        });
}

} // namespace

Done repairTimesFromTheFuture(SyncPass &pass)
{
    return repairNotices(pass)
        .and_then([&] { return repairPreferences(pass); })
        .and_then([&] { return repairTips(pass); })
        .and_then(
            [&](bool) { return store::saveRecords(pass.database, pass.project.id, std::vector{CodeHostMarks()}); })
        .and_then([&](bool) { return store::saveRecords(pass.database, pass.project.id, std::vector{CheckSurvey()}); })
        .and_then([&](bool) { return RunReader(pass.database, pass.project).lastCreated(); })
        .and_then([&](std::optional<Time> latest) {
            // The server's clock dated the runs, so the sync was no earlier than the latest of them.
            pass.project.marks.rewindTo(std::min(latest, std::optional(pass.now)));
            return store::updateProject(pass.database, pass.project);
        });
}

} // namespace runboard
